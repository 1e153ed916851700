package dev.berth.load.queue;

import dev.berth.database.Database;
import dev.berth.lease.HeldLease;
import dev.berth.lease.LeaseStore;
import dev.berth.lease.Leases;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.UnfinishedLoads;
import dev.berth.load.attempt.Attempt;
import dev.berth.node.Deadline;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Gets an attempt its tables: through this node's queue, and then against the other nodes. */
public final class LeaseWaiter {
  /** How long a lease passes down a node's queue before other nodes get their chance. */
  public static final Duration SLICE = Duration.ofMillis(100);

  /** How long a batch that holds some of its tables waits for the others. */
  private static final Duration WAIT_IN_ORDER = Duration.ofMillis(500);

  /** Less for a table that sorts before one that it holds, so that of two batches one gives way. */
  private static final Duration WAIT_OUT_OF_ORDER = Duration.ofMillis(150);

  private static final Duration SHORTEST_POLL = Duration.ofMillis(2);
  private static final Duration LONGEST_POLL = Duration.ofMillis(25);

  /** A waiter that will be woken asks only to keep its place, and to notice a holder's death. */
  private static final Duration LONGEST_SLEEP = Duration.ofMillis(250);

  private final Database database;
  private final Leases leases;
  private final TableQueues queues;
  private final UnfinishedLoads unfinished;

  public LeaseWaiter(
      Database database, Leases leases, TableQueues queues, UnfinishedLoads unfinished) {
    this.database = database;
    this.leases = leases;
    this.queues = queues;
    this.unfinished = unfinished;
  }

  /**
   * Returns a ticket for each table, in the order of their names. They have their leases and must
   * be given to {@link #endTurn}, unless a lone one has a result.
   *
   * <p>A batch waits long only while it holds nothing. If a further table stays busy, it gives back
   * what it has, and starts again by waiting for that one.
   *
   * @throws Refusal if the wait ends without the tables
   */
  public List<Ticket> awaitTurn(Attempt attempt, Duration lockWait) {
    Deadline deadline = Deadline.after(lockWait);
    SortedMap<String, LoadSpec> tables = new TreeMap<>();
    attempt
        .parts()
        .forEach(part -> tables.putIfAbsent(part.spec().table().leaseName(), part.spec()));
    LoadSpec awaited = attempt.spec();
    while (true) {
      Ticket first = new Ticket(attempt, awaited);
      if (!await(first, deadline)) {
        throw gaveUp(attempt, awaited);
      }
      SortedMap<String, Ticket> held = new TreeMap<>(Map.of(first.table().leaseName(), first));
      try {
        Optional<LoadSpec> busy = takeOthers(attempt, tables, held, deadline);
        if (busy.isEmpty()) {
          return List.copyOf(held.values());
        }
        awaited = busy.get();
      } finally {
        if (held.size() < tables.size()) {
          endTurn(held.values(), ConnectionState.SOUND);
        }
      }
      if (deadline.passed() || queues.isClosed()) {
        throw gaveUp(attempt, awaited);
      }
    }
  }

  public void endTurn(Collection<Ticket> heads, ConnectionState connection) {
    RuntimeException failure = null;
    for (Ticket head : heads) {
      try {
        endTurn(head, connection);
      } catch (RuntimeException e) {
        failure = e; // The other queues must move on all the same.
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Adds tickets for the tables that are not held yet, and returns the first that stays busy. */
  private Optional<LoadSpec> takeOthers(
      Attempt attempt,
      SortedMap<String, LoadSpec> tables,
      SortedMap<String, Ticket> held,
      Deadline deadline) {
    String first = held.firstKey();
    Deadline inOrder = Deadline.after(deadline.clamp(WAIT_IN_ORDER));
    Deadline outOfOrder = Deadline.after(deadline.clamp(WAIT_OUT_OF_ORDER));
    for (Map.Entry<String, LoadSpec> table : tables.entrySet()) {
      int order = table.getKey().compareTo(first);
      if (order != 0) {
        Ticket ticket = new Ticket(attempt, table.getValue());
        if (!await(ticket, order > 0 ? inOrder : outOfOrder)) {
          return Optional.of(table.getValue());
        }
        held.put(table.getKey(), ticket);
      }
    }
    return Optional.empty();
  }

  private Refusal gaveUp(Attempt attempt, LoadSpec awaited) {
    attempt.cancellation().check();
    return queues.isClosed() ? Refusal.stopping() : busy(awaited.table());
  }

  /** Hands the lease down the queue while its slice lasts, or else gives it back. */
  private void endTurn(Ticket head, ConnectionState connection) {
    HeldLease lease = head.lease();
    boolean fresh = !lease.hasEnded() && lease.heldFor().compareTo(SLICE) < 0;
    if (connection == ConnectionState.SOUND && fresh && queues.handOverLease(head)) {
      return;
    }
    try {
      switch (connection) {
        case SOUND -> leases.release(lease);
        case CUT -> leases.revoke(lease);
        case LOST -> leases.revokeLater(lease);
      }
    } finally {
      queues.pass(head);
    }
  }

  /** Throws if a table is busy now, so that a caller who will not wait need not upload. */
  public void refuseIfBusy(TableName table) {
    if (queues.head(table.leaseName()).isPresent()
        || leases.holder(table.leaseName()).isPresent()) {
      throw busy(table);
    }
  }

  /** Throws if a table is known to be busy without asking the database. */
  public void refuseIfKnownBusy(TableName table) {
    Optional<LeaseStore.Busy> known = leases.knownBusy(table.leaseName());
    if (known.isPresent()) {
      throw busy(table, known.get().remaining());
    }
  }

  /** False if the ticket got neither the lease nor a result. It is then in no queue. */
  private boolean await(Ticket ticket, Deadline deadline) {
    Consumer<RuntimeException> stopWaiting =
        reason -> {
          queues.leave(ticket);
          ticket.wake();
        };
    try (var unused = ticket.attempt().cancellation().onCancel(stopWaiting)) {
      Ticket.WaitResult result = queues.await(ticket, deadline);
      if (!(result instanceof Ticket.WaitResult.Lead) || ticket.hasLease()) {
        return !(result instanceof Ticket.WaitResult.Left);
      }
      try {
        acquire(ticket, deadline);
      } finally {
        if (!ticket.hasLease()) {
          queues.pass(ticket);
        }
      }
      return ticket.hasLease();
    }
  }

  /** Asks for the lease until the deadline, on behalf of the head of a queue. */
  private void acquire(Ticket head, Deadline deadline) {
    String name = head.table().leaseName();
    boolean queued = false;
    Deadline news = deadline;
    while (!head.attempt().cancellation().isCancelled()) {
      boolean willWait = !deadline.passed() && !queues.isClosed();
      leases
          .acquire(name, willWait || queued ? deadline.elapsed() : null)
          .ifPresent(head::setLease);
      if (head.hasLease()) {
        return;
      }
      if (!willWait) {
        break;
      }
      queued = true;
      if (head.pause(deadline.clamp(nextPoll(news.elapsed())))) {
        news = Deadline.after(Duration.ZERO);
      }
    }
    if (queued) {
      leases.withdraw(name);
    }
  }

  /**
   * Soon after a wake-up, since a lease that changes hands forgets who was next; then ever later.
   */
  private Duration nextPoll(Duration sinceNews) {
    boolean listening = leases.listen(name -> queues.head(name).ifPresent(Ticket::wake));
    return Deadline.shorter(
        SHORTEST_POLL.plus(sinceNews.dividedBy(8)), listening ? LONGEST_SLEEP : LONGEST_POLL);
  }

  private Refusal busy(TableName table) {
    String name = table.leaseName();
    return busy(
        table,
        queues
            .remaining(name)
            .or(() -> leases.knownBusy(name).map(LeaseStore.Busy::remaining))
            .orElseGet(
                () -> database.control().get(session -> unfinished.remaining(session, name))));
  }

  private static Refusal busy(TableName table, Duration remaining) {
    return new Refusal(
            Code.RESOURCE_LOCKED,
            "Another load holds " + table + ". Try again, or queue for it with lock_wait=SECONDS.")
        .retryAfter(remaining);
  }
}
