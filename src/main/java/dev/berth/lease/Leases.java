package dev.berth.lease;

import dev.berth.database.DatabaseException;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.NodeId;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The leases that this node holds: taken, kept by the heartbeat, and given back whatever fails. */
public final class Leases {
  /** How often {@link #heartbeat} is to be called. */
  public static final Duration TICK = Duration.ofSeconds(1);

  private static final Log LOG = Log.of(Leases.class);

  private final LeaseStore store;
  private final String owner;
  private final Supplier<Duration> duration;
  private final Executor executor;
  private final Map<String, HeldLease> held = new ConcurrentHashMap<>();

  /**
   * Names that a thread is acquiring or freeing, so that no other frees a new grant as an orphan.
   */
  private final Set<String> deciding = ConcurrentHashMap.newKeySet();

  /** Orphans: names that the store may show as this node's although nothing here holds them. */
  private final Set<String> orphans = ConcurrentHashMap.newKeySet();

  private final LongAdder lost = new LongAdder();

  /** Reads {@code duration} afresh for every grant and tick. */
  public Leases(LeaseStore store, NodeId node, Supplier<Duration> duration, Executor executor) {
    this.store = store;
    this.owner = node.owner();
    this.duration = duration;
    this.executor = executor;
  }

  /** This node, as the store knows it. */
  public String owner() {
    return owner;
  }

  /** How long a grant or a renewal lasts now. */
  public Duration duration() {
    return duration.get();
  }

  /** Tries once. See {@link LeaseStore#acquire} for {@code waited}. */
  public Optional<HeldLease> acquire(String name, @Nullable Duration waited) {
    if (!deciding.add(name)) {
      return Optional.empty();
    }
    try {
      return held.containsKey(name) ? Optional.empty() : ask(name, waited);
    } catch (DatabaseException e) {
      // The grant may have been written, and its answer lost.
      orphans.add(name);
      throw e;
    } finally {
      deciding.remove(name);
    }
  }

  public void withdraw(String name) {
    store.withdraw(name);
  }

  /** See {@link LeaseStore#listen}. */
  public boolean listen(Consumer<String> left) {
    return store.listen(left);
  }

  /** Frees a lease whose transaction has ended. If that fails now, the heartbeat does it later. */
  public void release(HeldLease lease) {
    giveBack(lease, store::release);
  }

  /** Frees a lease whose connection was lost or cut, and whose transaction may live on. */
  public void revoke(HeldLease lease) {
    giveBack(lease, this::revoke);
  }

  /** As {@link #revoke(HeldLease)}, without waiting for a database that may not answer. */
  public void revokeLater(HeldLease lease) {
    if (forget(lease)) {
      orphans.add(lease.grant().name());
      executor.execute(
          () -> {
            try {
              revoke(lease.grant());
            } catch (DatabaseException e) {
              // The heartbeat tries again.
            }
          });
    }
  }

  /**
   * Renews every lease in one statement, if any has run a third of its time. One that was skipped
   * stays due.
   */
  public void heartbeat() {
    Duration wanted = duration.get();
    if (held.values().stream().anyMatch(lease -> isDue(lease.term(), wanted))) {
      Map<Grant, HeldLease> leases = new HashMap<>();
      held.values().forEach(lease -> leases.put(lease.grant(), lease));
      HeldLease.Term term = new HeldLease.Term(wanted, Deadline.after(wanted));
      LeaseStore.Renewal renewal = store.renew(leases.keySet(), wanted);
      leases.forEach(
          (grant, lease) -> {
            if (renewal.lost().contains(grant)) {
              lose(lease);
            } else if (renewal.extended(grant)) {
              lease.renewed(term);
            }
          });
    }
    releaseOrphans();
  }

  /** Stops the work under every lease, and frees them all. Throws if the store does not answer. */
  public void handBack(Refusal reason) {
    for (HeldLease lease : held.values()) {
      lease.end(reason);
      forget(lease);
    }
    for (Holder holder : store.live()) {
      if (holder.grant().owner().equals(owner)) {
        revoke(holder.grant());
      }
    }
  }

  public Optional<Holder> holder(String name) {
    return store.holder(name);
  }

  public Optional<LeaseStore.Busy> knownBusy(String name) {
    return store.knownBusy(name);
  }

  public List<Holder> live() {
    return store.live();
  }

  /** Whether the store may still show a lease as this node's. */
  public boolean holdsAny() {
    return !held.isEmpty() || !orphans.isEmpty();
  }

  /** How many leases have expired or been taken under a running load. */
  public long lostCount() {
    return lost.sum();
  }

  private Optional<HeldLease> ask(String name, @Nullable Duration waited) {
    Duration wanted = duration.get();
    HeldLease.Term term = new HeldLease.Term(wanted, Deadline.after(wanted));
    LeaseStore.Acquisition answer = store.acquire(name, wanted, waited);
    if (answer instanceof LeaseStore.Refused refused && revokeIfOwn(refused.holder())) {
      answer = store.acquire(name, wanted, waited);
    }
    if (answer instanceof LeaseStore.Granted granted) {
      HeldLease lease = new HeldLease(granted.grant(), term);
      held.put(name, lease);
      return Optional.of(lease);
    }
    return Optional.empty();
  }

  private static boolean isDue(HeldLease.Term term, Duration wanted) {
    // To the nearest tick.
    Duration age = term.deadline().elapsed().plus(TICK.dividedBy(2));
    return !term.duration().equals(wanted) || age.compareTo(wanted.dividedBy(3)) >= 0;
  }

  private void lose(HeldLease lease) {
    // One that was released while the renewal ran is not lost.
    if (forget(lease)) {
      lost.increment();
      LOG.warn(
          "Lost the lease on %s (token %s): it expired or was taken. Its load is being stopped."
              .formatted(lease.grant().name(), lease.grant().token()));
      lease.end(HeldLease.lost(lease.grant()));
      store.endTransaction(lease.grant());
    }
  }

  private void releaseOrphans() {
    for (String name : List.copyOf(orphans)) {
      orphans.remove(name);
      try {
        Holder holder = store.holder(name).orElse(null);
        // In this order: a grant is in held before its name leaves deciding.
        if (deciding.contains(name)) {
          orphans.add(name);
        } else if (!held.containsKey(name)) {
          revokeIfOwn(holder);
        }
      } catch (DatabaseException e) {
        orphans.add(name);
        throw e;
      }
    }
  }

  private boolean revokeIfOwn(@Nullable Holder holder) {
    if (holder == null || !holder.grant().owner().equals(owner)) {
      return false;
    }
    revoke(holder.grant());
    return true;
  }

  private void giveBack(HeldLease lease, Consumer<Grant> free) {
    if (forget(lease)) {
      try {
        free.accept(lease.grant());
      } catch (DatabaseException e) {
        orphans.add(lease.grant().name());
      }
    }
  }

  private void revoke(Grant grant) {
    store.endTransaction(grant);
    store.release(grant);
  }

  private boolean forget(HeldLease lease) {
    return held.remove(lease.grant().name(), lease);
  }
}
