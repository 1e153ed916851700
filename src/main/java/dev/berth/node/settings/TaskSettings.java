package dev.berth.node.settings;

import java.time.Duration;

/**
 * Background loads.
 *
 * @param recheck the longest that a claimable load goes unnoticed
 * @param attempts how often one is started before a transient error fails it
 * @param inAll the most that may be unfinished, across all nodes
 * @param perToken the same for each scoped token
 */
public record TaskSettings(Duration recheck, int attempts, Amount inAll, Amount perToken) {
  /** So many loads, and so many bytes of their files. */
  public record Amount(int loads, long bytes) {
    private static Amount read(SettingsReader source, String prefix) {
      return new Amount(
          source.number(prefix + ".max.loads", 1, Integer.MAX_VALUE),
          source.size(prefix + ".max.bytes", 1L << 60));
    }
  }

  static TaskSettings read(SettingsReader source) {
    return new TaskSettings(
        source.duration("task.recheck", Duration.ofMillis(100)),
        source.number("task.attempts", 1, 1_000_000),
        Amount.read(source, "task"),
        Amount.read(source, "task.token"));
  }
}
