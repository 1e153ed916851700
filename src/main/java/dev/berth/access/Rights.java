package dev.berth.access;

import static java.util.stream.Collectors.toMap;

import dev.berth.node.settings.Token;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a load's sender may do and be told, beyond what its request was admitted for. It goes by the
 * token's name, so that any node can decide it for a background load.
 */
public final class Rights {
  private record Allowance(TableScope tables, boolean everyTable, Set<String> modes) {}

  private final Map<String, Allowance> byToken;

  public Rights(List<Token> tokens, Supplier<String> defaultSchema) {
    byToken =
        tokens.stream()
            .collect(
                toMap(
                    Token::name,
                    token ->
                        new Allowance(
                            new TableScope(token.tables(), defaultSchema),
                            token.tables().containsAll(Token.ALL_TABLES),
                            token.modes())));
  }

  /** Whether the sender may be told a table's name. Null stands for any table at all. */
  public boolean knows(Sender sender, @Nullable TableName table) {
    if (sender.tokenName() == null) {
      return true;
    }
    Allowance allowed = byToken.get(sender.tokenName());
    return allowed != null
        && (table == null ? allowed.everyTable() : allowed.tables().contains(table.leaseName()));
  }

  public boolean mayDelete(Sender sender, @Nullable TableName table) {
    return knows(sender, table) && has(sender, Mode.DELETE.toString());
  }

  /** Whether it may read the tables that it knows. */
  boolean mayRead(Sender sender) {
    return has(sender, "read");
  }

  private boolean has(Sender sender, String mode) {
    Allowance allowed = byToken.get(sender.tokenName());
    return allowed == null ? sender.tokenName() == null : allowed.modes().contains(mode);
  }
}
