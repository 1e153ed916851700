package dev.berth.ledger;

import dev.berth.access.Sender;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One load into one table, as it was asked for: all that any node needs besides the body. None of
 * it changes from one attempt to the next.
 *
 * @param table as the database spells it
 * @param tableLabel as users see it
 * @param key of a batch, only the first load has it
 */
public record LoadSpec(
    String id,
    @Nullable String batchId,
    TableName table,
    String tableLabel,
    Options options,
    @Nullable String contentType,
    Sender sender,
    LoadKey key,
    boolean background,
    Instant createdAt) {

  /** The id that its sender knows: that of its batch, if it has one. */
  public String requestId() {
    return batchId != null ? batchId : id;
  }

  public Mode mode() {
    return options.mode();
  }

  public boolean dryRun() {
    return options.dryRun();
  }

  public LoadSpec withKey(LoadKey key) {
    return new LoadSpec(
        id, batchId, table, tableLabel, options, contentType, sender, key, background, createdAt);
  }
}
