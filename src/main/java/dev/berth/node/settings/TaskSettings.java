package dev.berth.node.settings;

import java.time.Duration;

/**
 * Background loads.
 *
 * @param recheck the longest that a claimable load goes unnoticed
 * @param attempts how often one is started before a passing fault fails it
 */
public record TaskSettings(Duration recheck, int attempts) {

  static TaskSettings read(Source source) {
    return new TaskSettings(
        source.duration("task.recheck", "25s", Duration.ofMillis(100)),
        source.number("task.attempts", 10, 1, 1_000_000));
  }
}
