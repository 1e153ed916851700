package dev.berth.lease;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where leases are decided, as one owner sees it. Only the store's own clock expires a lease. */
public interface LeaseStore extends AutoCloseable {

  /** The answer to {@link #acquire}. */
  sealed interface Acquisition {}

  /** The lease is the caller's. */
  record Granted(Grant grant) implements Acquisition {}

  /** Another holds the lease; or, without a holder, has waited longer for it. */
  record Refused(@Nullable Holder holder) implements Acquisition {}

  /** A holder, and its own estimate of how long its work will still take. */
  record Busy(Holder holder, Duration remaining) {}

  /**
   * The grants that {@link #renew} did not extend.
   *
   * @param skipped still live, but locked, as by a load that is committing
   */
  record Renewal(Set<Grant> lost, Set<Grant> skipped) {
    public boolean extended(Grant grant) {
      return !lost.contains(grant) && !skipped.contains(grant);
    }
  }

  /**
   * Takes a lease that is free, expired, or held by a dead node, first ending that holder's
   * transaction.
   *
   * @param waited how long the caller has been queueing, which keeps its place against other nodes
   *     while it asks again and again; null for a caller that will not
   */
  Acquisition acquire(String name, Duration duration, @Nullable Duration waited);

  /** Gives up the place that {@link #acquire} kept. */
  void withdraw(String name);

  /**
   * Subscribes to other nodes' releases of leases that have a waiter. To be repeated for as long as
   * the caller waits.
   *
   * @return whether notifications arrive now; if not, the caller must poll
   */
  default boolean listen(Consumer<String> left) {
    return false;
  }

  /** Extends those of the grants that are still live, without waiting for any. */
  Renewal renew(Collection<Grant> grants, Duration duration);

  /** Frees a lease, unless it has been granted again; says whether it did. */
  boolean release(Grant grant);

  /** Ends whatever transaction still runs under a grant. */
  void endTransaction(Grant grant);

  /** Who would stand in the way of an {@link #acquire} now. */
  Optional<Holder> holder(String name);

  /** The holder, where the store can name one without asking the database. */
  default Optional<Busy> knownBusy(String name) {
    return Optional.empty();
  }

  List<Holder> live();

  @Override
  void close();
}
