package dev.berth.load;

import dev.berth.ledger.LoadRecord;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.LoadResult;
import dev.berth.load.queue.LeaseWaiter;
import dev.berth.load.queue.TableQueues;
import dev.berth.load.queue.Ticket;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs an attempt in its turn at its tables, together with the small appends that queue behind it.
 */
public final class Loader {
  private static final int LARGEST_GROUP = 64;
  private static final long SMALL_BYTES = 1024 * 1024;

  private final TableQueues queues;
  private final LeaseWaiter waiter;
  private final GroupCommit groupCommit;
  private final LoadStats stats;

  public Loader(TableQueues queues, LeaseWaiter waiter, GroupCommit groupCommit, LoadStats stats) {
    this.queues = queues;
    this.waiter = waiter;
    this.groupCommit = groupCommit;
    this.stats = stats;
  }

  /** Returns once the rows are durable, and this node no longer holds the table for them. */
  public List<LoadRecord> run(Attempt attempt, Duration lockWait) {
    List<Ticket> tickets = waiter.awaitTurn(attempt, lockWait);
    return tickets.get(0).result().orElseGet(() -> lead(tickets)).get();
  }

  /** Whether a request would join small appends that are passing quickly into this very table. */
  boolean wouldJoinGroup(Request request) {
    return !request.options().lockWait().isZero()
        && isSmallAppend(request.options(), request.length())
        && request.contentKey().isEmpty()
        && queues.isMovingWithOnly(
            request.table(),
            ticket ->
                fitsGroup(request.table(), ticket)
                    && ticket.age().compareTo(LeaseWaiter.SLICE) < 0);
  }

  private LoadResult lead(List<Ticket> tickets) {
    Ticket head = tickets.get(0);
    List<Ticket> followers =
        fitsGroup(head.table(), head)
            ? queues.drainGroup(head, ticket -> fitsGroup(head.table(), ticket), LARGEST_GROUP - 1)
            : List.of();
    List<Attempt> attempts = new ArrayList<>();
    Stream.concat(Stream.of(head), followers.stream())
        .forEach(
            ticket -> {
              stats.waitedForTable(ticket.age());
              ticket.attempt().setRunning(true);
              attempts.add(ticket.attempt());
            });
    GroupCommit.Results results =
        groupCommit.run(attempts, tickets.stream().map(Ticket::lease).toList());
    try {
      waiter.endTurn(tickets, results.connection());
    } finally {
      // Only now, so that a caller who has its answer finds the table free.
      followers.forEach(ticket -> ticket.finish(results.of(ticket.attempt())));
    }
    return results.of(head.attempt());
  }

  /** Two tables whose names differ only in case share a queue, but no group. */
  private static boolean fitsGroup(TableName table, Ticket ticket) {
    Attempt attempt = ticket.attempt();
    return ticket.table().equals(table)
        && attempt.spec().batchId() == null
        && attempt.spool().isComplete()
        && !attempt.spec().key().ofContent()
        && isSmallAppend(attempt.spec().options(), attempt.spool().written());
  }

  /** {@code bytes} is negative where the size is unknown. */
  private static boolean isSmallAppend(Options options, long bytes) {
    return options.mode() == Mode.APPEND && !options.dryRun() && bytes >= 0 && bytes <= SMALL_BYTES;
  }
}
