package dev.berth.node.settings;

import java.time.Duration;

/** The budget of a stop, and the part of it that running loads may use. */
public record StopSettings(Duration timeout, Duration drain) {

  static StopSettings read(SettingsReader source) {
    StopSettings stop =
        new StopSettings(
            source.duration("stop.timeout", Duration.ofMillis(1)),
            source.duration("stop.drain", Duration.ZERO));
    if (stop.drain.compareTo(stop.timeout) >= 0) {
      throw BadSetting.of(
          "stop.drain",
          "must be shorter than berth.stop.timeout, to leave time to hand back leases.");
    }
    return stop;
  }

  /** The time that the last step of a stop always gets. */
  public Duration reserve() {
    return timeout.minus(drain);
  }
}
