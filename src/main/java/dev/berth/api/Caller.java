package dev.berth.api;

import dev.berth.access.Sender;
import dev.berth.access.TableScope;
import dev.berth.ledger.LoadQueries;
import dev.berth.ledger.LoadRecord;
import dev.berth.node.settings.Token;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import jakarta.servlet.ServletRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who is asking, and what they may do and see. Tables are named by their lease names. */
final class Caller {
  private final @Nullable String tokenName;
  private final TableScope tables;
  private final Set<String> modes;
  private final RefusalLog log;

  private Caller(@Nullable String tokenName, TableScope tables, Set<String> modes, RefusalLog log) {
    this.tokenName = tokenName;
    this.tables = tables;
    this.modes = modes;
    this.log = log;
  }

  /** A caller on this machine, where no token is set. */
  static Caller local(Supplier<String> defaultSchema, RefusalLog log) {
    return new Caller(null, new TableScope(Token.ALL_TABLES, defaultSchema), Token.ALL_MODES, log);
  }

  static Caller holding(Token token, Supplier<String> defaultSchema, RefusalLog log) {
    return new Caller(
        token.name(), new TableScope(token.tables(), defaultSchema), token.modes(), log);
  }

  /** The caller that {@link AccessFilter} admitted. */
  static Caller of(ServletRequest request) {
    if (request.getAttribute(Caller.class.getName()) instanceof Caller caller) {
      return caller;
    }
    throw Access.unauthenticated();
  }

  @Nullable String tokenName() {
    return tokenName;
  }

  Sender sender() {
    return new Sender(tokenName, modes.contains("alter"));
  }

  /** Whether the caller may see the table's name, columns and holder. */
  boolean knows(String table) {
    return isUnscoped() || tables.contains(table);
  }

  /** The same refusal whether or not the table exists. */
  void require(@Nullable String mode, String table) {
    String what = (mode == null ? "" : "mode=" + mode + " ") + "table=" + table;
    if (!knows(table)) {
      throw forbidden("This token is not for " + table + ". Its tables are " + tables + ".", what);
    }
    if (mode != null && !modes.contains(mode)) {
      throw forbidden("This token does not have the mode " + mode + ".", what);
    }
  }

  /** A keyed dry run says which values the table holds, in any column, and leaves no record. */
  void requireLoad(Options options, String table) {
    require(options.mode().toString(), table);
    if (options.dryRun() && options.mode().keyed() && !modes.contains("read")) {
      throw forbidden(
          "A dry run of an upsert or a delete takes the mode read, since it shows what the table holds.",
          "mode=read table=" + table);
    }
  }

  /** Logs the refusal, with {@code what} was asked for. */
  Refusal forbidden(String detail, String what) {
    return log.logged(new Refusal(Code.FORBIDDEN, detail), "token=" + tokenName, what);
  }

  boolean owns(LoadRecord load) {
    return owns(load.spec().sender().tokenName());
  }

  boolean sees(LoadRecord load) {
    return owns(load) || (modes.contains("read") && knows(load.spec().table().leaseName()));
  }

  /**
   * A load that the caller {@link #sees}, as it may be shown. Every load of a batch has the batch's
   * error, which may name another table and quote its file.
   */
  Load view(Load load) {
    Problem error = load.error();
    if (error == null
        || load.batch() == null
        || load.table().equals(error.table())
        || owns(load.tokenName())) {
      return load;
    }
    String detail =
        "The error is not this table's but its batch's, and may concern a table outside this token's scope. The batch's sender can see it.";
    return load.withError(
        new Problem(
            error.title(),
            error.status(),
            error.code(),
            detail,
            null,
            null,
            null,
            null,
            error.loadId()));
  }

  /** What {@link #sees} allows, for a query; null for everything. */
  LoadQueries.@Nullable Scope historyScope() {
    return tokenName == null || isUnscoped()
        ? null
        : new LoadQueries.Scope(tokenName, modes.contains("read") ? tables.patterns() : List.of());
  }

  private boolean owns(@Nullable String sender) {
    return isUnscoped() || (tokenName != null && tokenName.equals(sender));
  }

  private boolean isUnscoped() {
    return !Token.isScoped(tokenName);
  }
}
