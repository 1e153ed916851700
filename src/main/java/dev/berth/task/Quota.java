package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.load.Blobs;
import dev.berth.node.settings.TaskSettings;
import dev.berth.node.settings.TaskSettings.Amount;
import dev.berth.node.settings.Token;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bounds what unfinished background loads keep in the database, in all and for each token. */
public final class Quota {
  /** Parts without a record are another node's that are still arriving, or what a crash left. */
  private static final String STORED =
      """
      select token_name, count(*), sum(bytes) from berth_load
      where finished_at is null and background group by token_name
      union all
      select null, 0, count(*) * %s from berth_blob b
      where kind = 'body' and part > 0 and not exists (select 1 from berth_load l where l.id = b.load_id)"""
          .formatted(Blobs.PART);

  private record Use(@Nullable String token, long loads, long bytes) {}

  private final Database database;
  private final TaskSettings settings;

  /** The bodies that this node is storing, which have no record yet. */
  private final List<Use> storing = new ArrayList<>();

  public Quota(Database database, TaskSettings settings) {
    this.database = database;
    this.settings = settings;
  }

  /** Throws unless there is room for one more load of so many bytes. */
  void check(@Nullable String token, long bytes) {
    within(token, bytes, () -> true);
  }

  /** Stores a load if there is room for it, and counts it meanwhile. */
  <T> T within(@Nullable String token, long bytes, Supplier<T> store) {
    Use wanted = new Use(token, 1, bytes);
    List<Use> uses;
    synchronized (storing) {
      storing.add(wanted);
      uses = new ArrayList<>(storing);
    }
    try {
      // In this order, a load that gets its record meanwhile is counted twice rather than never.
      uses.addAll(database.reads().get(Quota::stored));
      if (Token.isScoped(token)) {
        List<Use> own = uses.stream().filter(use -> Objects.equals(use.token(), token)).toList();
        require(own, bytes, settings.perToken(), "this token's", "task.token");
      }
      require(uses, bytes, settings.inAll(), "all", "task");
      return store.get();
    } finally {
      synchronized (storing) {
        storing.remove(wanted);
      }
    }
  }

  private static List<Use> stored(Session session) {
    return session.query(STORED, row -> new Use(row.getString(1), row.getLong(2), row.getLong(3)));
  }

  private static void require(
      List<Use> uses, long bytes, Amount most, String whose, String setting) {
    if (bytes > most.bytes()) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The file is larger than the %s bytes that %s background loads may store. Load it directly, or raise berth.%s.max.bytes."
              .formatted(most.bytes(), whose, setting));
    }
    boolean tooMany = uses.stream().mapToLong(Use::loads).sum() > most.loads();
    if (tooMany || uses.stream().mapToLong(Use::bytes).sum() > most.bytes()) {
      String unit = tooMany ? "loads" : "bytes";
      throw new Refusal(
              Code.OVERLOADED,
              "With this one, %s unfinished background loads would pass berth.%s.max.%s, which is %s. Try again when some have finished, or cancel them."
                  .formatted(whose, setting, unit, tooMany ? most.loads() : most.bytes()))
          .retryAfter(Duration.ofSeconds(10));
    }
  }
}
