package dev.berth.cli;

import dev.berth.wire.Lease;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The status line of one attempt: queueing, then uploading, then waiting for the answer. */
final class UploadStatus implements Supplier<String> {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  private final String table;
  private final UploadBody content;
  private final MonotonicClock clock;
  private final HolderLookup holders;
  private final Duration start;
  private final Duration queueDeadline;
  private @Nullable Lease ahead;
  private Duration lastPoll;

  /** {@code ahead} held the table as the attempt began, which queues for {@code lockWait}. */
  UploadStatus(
      String table,
      UploadBody content,
      MonotonicClock clock,
      HolderLookup holders,
      @Nullable Lease ahead,
      Duration lockWait) {
    this.table = table;
    this.content = content;
    this.clock = clock;
    this.holders = holders;
    this.ahead = ahead;
    this.start = clock.now();
    this.queueDeadline = start.plus(lockWait);
    this.lastPoll = start;
  }

  @Override
  public String get() {
    if (ahead != null && clock.since(lastPoll).compareTo(POLL_INTERVAL) >= 0) {
      ahead = holders.stillHolds(ahead) ? ahead : null;
      lastPoll = clock.now();
    }
    if (ahead != null) {
      return Wording.countdown(Wording.waitingFor(table, ahead), clock.secondsUntil(queueDeadline));
    }
    if (content.sent() < content.length()) {
      return "Uploading to " + table + ": " + Wording.progress(content.sent(), content.length());
    }
    return "Uploaded to " + table + ", " + clock.since(start).toSeconds() + " s so far";
  }
}
