package dev.berth.load;

import static java.util.stream.Collectors.toMap;

import dev.berth.node.settings.Token;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a load's sender may do to tables that its request did not name. It goes by the token's name,
 * so that any node can decide it for a background load.
 */
public final class Rights {
  private record Allowance(TableScope tables, boolean everyTable, boolean deletes) {}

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
                            token.modes().contains(Mode.DELETE.toString()))));
  }

  /** Whether the sender may be told a table's name. Null stands for any table at all. */
  boolean knows(Sender sender, @Nullable TableName table) {
    if (sender.tokenName() == null) {
      return true;
    }
    Allowance allowed = byToken.get(sender.tokenName());
    return allowed != null
        && (table == null ? allowed.everyTable() : allowed.tables().contains(table.leaseName()));
  }

  boolean mayDelete(Sender sender, @Nullable TableName table) {
    Allowance allowed = byToken.get(sender.tokenName());
    return knows(sender, table) && (allowed == null || allowed.deletes());
  }
}
