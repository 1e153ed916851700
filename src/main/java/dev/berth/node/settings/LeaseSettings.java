package dev.berth.node.settings;

import java.time.Duration;

/** Leases. The heartbeat reads the duration again on every tick. */
public record LeaseSettings(Duration duration, RedisSettings redis) {
  /** A lease must outlast the gap between two ticks of the heartbeat. */
  private static final Duration SHORTEST = Duration.ofSeconds(2);

  static LeaseSettings read(SettingsReader source) {
    return new LeaseSettings(duration(source), RedisSettings.read(source));
  }

  public static Duration duration(SettingsReader source) {
    return source.duration("lease.duration", SHORTEST);
  }
}
