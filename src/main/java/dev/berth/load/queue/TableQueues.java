package dev.berth.load.queue;

import dev.berth.load.attempt.Attempt;
import dev.berth.node.Deadline;
import dev.berth.node.FairShare;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * This node's queue for each table, first come first served. Only the ticket at the head of a queue
 * deals with the lease; the others hold no connection and send the database nothing.
 */
public final class TableQueues {
  private static final class TableQueue {
    private final Deque<Ticket> waiting = new ArrayDeque<>();
    private Ticket head;

    TableQueue(Ticket head) {
      this.head = head;
    }
  }

  private final int longestQueue;
  private final FairShare share;
  private final Map<String, TableQueue> queues = new HashMap<>();
  private boolean closed;

  public TableQueues(int longestQueue, FairShare share) {
    this.share = longestQueue > 1 ? share : FairShare.NONE;
    this.longestQueue = longestQueue;
  }

  /** Turns away the attempts that wait, now and from now on. */
  public synchronized void close() {
    closed = true;
    for (TableQueue queue : queues.values()) {
      queue.head.wake();
      List.copyOf(queue.waiting).forEach(this::leave);
    }
  }

  /** Takes tickets off the front of the head's queue for as long as they fit its group. */
  public synchronized List<Ticket> drainGroup(Ticket head, Predicate<Ticket> fits, int most) {
    Deque<Ticket> waiting = queueOf(head).waiting;
    List<Ticket> taken = new ArrayList<>();
    while (taken.size() < most && !waiting.isEmpty() && fits.test(waiting.peek())) {
      taken.add(waiting.remove());
    }
    return taken;
  }

  /** Whether the head of a table's queue has the lease, and all of its tickets pass a test. */
  public synchronized boolean isMovingWithOnly(TableName table, Predicate<Ticket> test) {
    TableQueue queue = queues.get(table.leaseName());
    return queue != null
        && queue.head.hasLease()
        && test.test(queue.head)
        && queue.waiting.stream().allMatch(test);
  }

  /** How long the load that runs under a lease on this node will still take. */
  public Optional<Duration> remaining(String leaseName) {
    return head(leaseName).map(Ticket::attempt).filter(Attempt::isRunning).map(Attempt::remaining);
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized Optional<Ticket> head(String leaseName) {
    return Optional.ofNullable(queues.get(leaseName)).map(queue -> queue.head);
  }

  /**
   * Queues a ticket, and waits for its turn. A ticket that a group has taken outwaits the deadline.
   */
  Ticket.WaitResult await(Ticket ticket, Deadline deadline) {
    join(ticket, deadline);
    try {
      return ticket.waitResult().get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      ticket.attempt().cancellation().interrupted();
    } catch (TimeoutException | ExecutionException e) {
      // The ticket leaves, unless its turn has just come.
    }
    leave(ticket);
    return ticket.waitResult().join();
  }

  /** Ends a ticket's wait, unless it is the head or in a group. */
  synchronized void leave(Ticket ticket) {
    TableQueue queue = queues.get(ticket.table().leaseName());
    if (queue != null && queue.waiting.remove(ticket)) {
      ticket.waitResult().complete(new Ticket.WaitResult.Left());
    }
  }

  /** Ends the head's turn by leaving its lease to the next ticket; false if there is none. */
  synchronized boolean handOverLease(Ticket head) {
    Ticket next = queueOf(head).waiting.peek();
    if (next != null) {
      next.setLease(head.lease());
      pass(head);
    }
    return next != null;
  }

  /** Ends the head's turn. */
  synchronized void pass(Ticket head) {
    TableQueue queue = queueOf(head);
    if (queue.waiting.isEmpty()) {
      queues.remove(head.table().leaseName());
    } else {
      queue.head = queue.waiting.remove();
      queue.head.waitResult().complete(new Ticket.WaitResult.Lead());
    }
  }

  private synchronized void join(Ticket ticket, Deadline deadline) {
    TableQueue queue = queues.putIfAbsent(ticket.table().leaseName(), new TableQueue(ticket));
    if (queue == null) {
      ticket.waitResult().complete(new Ticket.WaitResult.Lead());
    } else if (closed || deadline.passed() || ticket.attempt().cancellation().isCancelled()) {
      ticket.waitResult().complete(new Ticket.WaitResult.Left());
    } else {
      checkRoom(queue, ticket);
      queue.waiting.add(ticket);
    }
  }

  private void checkRoom(TableQueue queue, Ticket ticket) {
    String token = tokenOf(ticket);
    long own =
        queue.waiting.stream().filter(other -> Objects.equals(tokenOf(other), token)).count();
    if (!share.allows(token, own, 1, longestQueue - queue.waiting.size())) {
      throw new Refusal(
              Code.OVERLOADED,
              "%s loads are already waiting for %s. Try again, or send it as a background load."
                  .formatted(queue.waiting.size(), ticket.tableLabel()))
          .retryAfter(Duration.ofSeconds(2));
    }
  }

  private TableQueue queueOf(Ticket head) {
    return Objects.requireNonNull(queues.get(head.table().leaseName()));
  }

  private static @Nullable String tokenOf(Ticket ticket) {
    return ticket.attempt().spec().sender().tokenName();
  }
}
