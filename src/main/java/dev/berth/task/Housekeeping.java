package dev.berth.task;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs shared clean-up in small batches, on one node at a time, until it is told to stop. */
public final class Housekeeping {
  /** The rows that one statement removes, so that none holds its locks for long. */
  static final int BATCH = 200;

  private final Leases leases;
  private volatile boolean stopping;

  public Housekeeping(Leases leases) {
    this.leases = leases;
  }

  /** Whether a lease stands for housekeeping. A table's always has a dot in its name. */
  public static boolean ownsLease(String name) {
    return !name.contains(".");
  }

  /** Lets the batches that are under way finish, and starts no other. */
  public void stop() {
    stopping = true;
  }

  boolean isStopping() {
    return stopping;
  }

  /** Repeats a batch while it says that there is more, unless another node has the job. */
  void exclusively(String job, BooleanSupplier batch) {
    Optional<HeldLease> lease = stopping ? Optional.empty() : leases.acquire(job, null);
    if (lease.isPresent()) {
      try {
        boolean more = true;
        while (more && !stopping && !lease.get().hasEnded()) {
          more = batch.getAsBoolean();
        }
      } finally {
        leases.release(lease.get());
      }
    }
  }
}
