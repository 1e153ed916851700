package dev.berth.load.queue;

import dev.berth.lease.HeldLease;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.LoadResult;
import dev.berth.node.Deadline;
import dev.berth.table.TableName;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An attempt's place in one table's queue on this node. */
public final class Ticket {
  /** How the wait in the queue ends. */
  sealed interface WaitResult {
    /** The ticket is at the head, and must {@link TableQueues#pass} its turn on. */
    record Lead() implements WaitResult {}

    /** The head has run the attempt in its group. */
    record Done(LoadResult result) implements WaitResult {}

    /** The time ran out, the attempt was cancelled, or the node is stopping. */
    record Left() implements WaitResult {}
  }

  private final Attempt attempt;
  private final LoadSpec spec;
  private final CompletableFuture<WaitResult> waitResult = new CompletableFuture<>();
  private final Deadline age = Deadline.after(Duration.ZERO);
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable HeldLease lease;

  Ticket(Attempt attempt, LoadSpec spec) {
    this.attempt = attempt;
    this.spec = spec;
  }

  public Attempt attempt() {
    return attempt;
  }

  public TableName table() {
    return spec.table();
  }

  String tableLabel() {
    return spec.tableLabel();
  }

  public Duration age() {
    return age.elapsed();
  }

  /** The result, if another attempt has run this one in its group. */
  public Optional<LoadResult> result() {
    return waitResult.join() instanceof WaitResult.Done done
        ? Optional.of(done.result())
        : Optional.empty();
  }

  /** For the head of a group: answers a ticket that it has taken from the queue. */
  public void finish(LoadResult result) {
    waitResult.complete(new WaitResult.Done(result));
  }

  public HeldLease lease() {
    return Objects.requireNonNull(lease);
  }

  boolean hasLease() {
    return lease != null;
  }

  void setLease(HeldLease lease) {
    this.lease = lease;
  }

  CompletableFuture<WaitResult> waitResult() {
    return waitResult;
  }

  /** Waits for a {@link #wake}; false if the time ran out first. */
  boolean pause(Duration time) {
    try {
      if (!wakeUps.tryAcquire(time.toNanos(), TimeUnit.NANOSECONDS)) {
        return false;
      }
      wakeUps.drainPermits();
    } catch (InterruptedException e) {
      attempt.cancellation().interrupted();
    }
    return true;
  }

  /** Has a head that waits for the lease look again. */
  void wake() {
    wakeUps.release();
  }
}
