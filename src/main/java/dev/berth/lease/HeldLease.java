package dev.berth.lease;

import dev.berth.node.Deadline;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A lease that this node holds, and the way to stop the work that runs under it. */
public final class HeldLease {
  private final Grant grant;
  private final Deadline age;
  private volatile Term term;
  private @Nullable Consumer<Refusal> stopWork;
  private @Nullable Refusal ended;

  /** The duration of the last grant or renewal, and the time since it was asked for. */
  record Term(Duration duration, Deadline deadline) {}

  HeldLease(Grant grant, Term term) {
    this.grant = grant;
    this.age = term.deadline();
    this.term = term;
  }

  public Grant grant() {
    return grant;
  }

  public Duration heldFor() {
    return age.elapsed();
  }

  /** Sets what stops the work if the lease ends early; null once there is none. */
  public synchronized void whenEnded(@Nullable Consumer<Refusal> stopWork) {
    this.stopWork = stopWork;
    if (ended != null && stopWork != null) {
      stopWork.accept(ended);
    }
  }

  public synchronized boolean hasEnded() {
    return ended != null;
  }

  /** What a load is told that no longer holds its lease. */
  public static Refusal lost(Grant grant) {
    return new Refusal(
        Code.RESOURCE_LOCKED,
        "This load lost its lease on "
            + grant.name()
            + ", because its node stalled or could not reach the database. Nothing was loaded."
            + " Try again.");
  }

  synchronized void end(Refusal reason) {
    if (ended == null) {
      ended = reason;
      whenEnded(stopWork);
    }
  }

  Term term() {
    return term;
  }

  void renewed(Term term) {
    this.term = term;
  }
}
