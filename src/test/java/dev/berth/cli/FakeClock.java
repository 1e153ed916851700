package dev.berth.cli;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Time that passes only when someone sleeps or a test says so. */
final class FakeClock implements MonotonicClock {
  final List<Long> sleptSeconds = new CopyOnWriteArrayList<>();
  private final AtomicLong millis = new AtomicLong();

  @Override
  public Duration now() {
    return Duration.ofMillis(millis.get());
  }

  @Override
  public void sleep(Duration time) {
    sleptSeconds.add(time.toSeconds());
    advance(time);
  }

  void advance(Duration time) {
    millis.addAndGet(time.toMillis());
  }
}
