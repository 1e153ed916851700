package dev.berth.load;

import dev.berth.table.TableName;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a load is to do: all that any node needs besides the body.
 *
 * @param table as the database spells it
 * @param keyHash stands for the idempotency key, within its table and token
 * @param keyHashes the same for each spelling under which an earlier load is looked for, in order
 * @param once whether it came with a content key, so that it is skipped if the table has had its
 *     file
 */
public record Order(
    TableName table,
    Options options,
    Sender sender,
    @Nullable String contentType,
    @Nullable String keyHash,
    List<String> keyHashes,
    boolean once) {

  private static final long LONGEST_WAIT_SECONDS = Duration.ofDays(1).toSeconds();

  public Mode mode() {
    return options.mode();
  }

  public boolean dryRun() {
    return options.dryRun();
  }

  static Duration lockWait(Options options) {
    return Duration.ofSeconds(
        Math.min(LONGEST_WAIT_SECONDS, options.count(LoadOption.LOCK_WAIT).orElse(0)));
  }
}
