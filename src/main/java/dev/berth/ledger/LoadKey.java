package dev.berth.ledger;

import dev.berth.access.Sender;
import dev.berth.node.Sha256;
import dev.berth.table.TableName;
import dev.berth.wire.IdempotencyKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A load's idempotency key. It is hashed with its table and token, so that keys compare byte for
 * byte under any collation.
 *
 * @param hash what the load's record holds; null without a key
 * @param spellings the hashes under which an earlier load is looked for, in order
 * @param ofContent whether the key is the file's digest, so that the load is skipped if its table
 *     has had the file
 */
public record LoadKey(@Nullable String hash, List<String> spellings, boolean ofContent) {
  public static final LoadKey NONE = new LoadKey(null, List.of(), false);

  public static LoadKey of(IdempotencyKey key, TableName table, Sender sender, boolean ofContent) {
    return new LoadKey(
        hash(table, sender, key.key()),
        key.spellings().stream().map(spelling -> hash(table, sender, spelling)).toList(),
        ofContent);
  }

  /** A batch's key belongs to its token alone, and to no table. */
  public static LoadKey ofBatch(IdempotencyKey key, Sender sender) {
    return of(key, new TableName("", ""), sender, false);
  }

  public static String hash(TableName table, Sender sender, String key) {
    String token = Objects.requireNonNullElse(sender.tokenName(), "");
    return HexFormat.of().formatHex(Sha256.of(table.schema(), table.name(), token, key));
  }
}
