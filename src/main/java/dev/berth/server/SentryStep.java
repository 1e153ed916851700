package dev.berth.server;

import dev.berth.node.StopDeadline;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;

/** The fourth step of a stop: sends the error reports that are still queued. */
@Dependent
class SentryStep {
  private static final Duration FLUSH = Duration.ofSeconds(2);

  private final ErrorReports errors;
  private final StopDeadline deadline;

  @Inject
  SentryStep(ErrorReports errors, StopDeadline deadline) {
    this.errors = errors;
    this.deadline = deadline;
  }

  @PreDestroy
  void stop() {
    errors.flush(deadline.beforeReserve(FLUSH));
  }
}
