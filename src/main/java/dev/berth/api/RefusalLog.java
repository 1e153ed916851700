package dev.berth.api;

import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.wire.Refusal;
import java.time.Duration;

/** Logs the requests that are refused for who sent them, at a rate that cannot fill a disk. */
final class RefusalLog {
  private static final Log LOG = Log.of(RefusalLog.class);
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final int LINES_A_PERIOD = 100;
  private static final int LONGEST_PATH = 200;

  private Deadline period = Deadline.after(PERIOD);
  private int lines;
  private long unlogged;

  /**
   * Logs a refusal and returns it.
   *
   * @param who {@code token=NAME}, or {@code peer=ADDRESS} for a caller that is not known
   * @param what the request's path, or what it asked for
   */
  synchronized Refusal logged(Refusal refusal, String who, String what) {
    if (period.passed()) {
      period = Deadline.after(PERIOD);
      lines = 0;
    }
    if (++lines > LINES_A_PERIOD) {
      unlogged++;
      return refusal;
    }
    LOG.warn(
        "refused code=%s %s%s %s"
            .formatted(
                refusal.code(),
                who,
                unlogged == 0 ? "" : " unlogged=" + unlogged,
                what.substring(0, Math.min(what.length(), LONGEST_PATH))));
    unlogged = 0;
    return refusal;
  }
}
