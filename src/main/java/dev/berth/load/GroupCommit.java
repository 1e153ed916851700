package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.lease.FencedTransaction;
import dev.berth.lease.HeldLease;
import dev.berth.lease.Transactions;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.LoadResult;
import dev.berth.load.queue.ConnectionState;
import dev.berth.node.Deadline;
import dev.berth.wire.Code;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs the attempts of one turn in order, in as few transactions as it can. A group whose
 * transaction fails is halved, until the attempt at fault runs alone and gets its own error.
 */
public final class GroupCommit {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  /** What became of each attempt of a turn, and of its connection. */
  static final class Results {
    private final Map<Attempt, LoadResult> results = new HashMap<>();
    private ConnectionState connection = ConnectionState.SOUND;

    LoadResult of(Attempt attempt) {
      return Objects.requireNonNull(results.get(attempt));
    }

    ConnectionState connection() {
      return connection;
    }

    /** Whether it had to give its connection up while it waited for another client's lock. */
    private boolean wasDisplaced(Attempt attempt) {
      return of(attempt) instanceof LoadResult.Failed failed
          && Transactions.isDisplacement(failed.cause());
    }

    /** Fails those that have no result yet. */
    private void fail(List<Attempt> attempts, Throwable failure) {
      RuntimeException cause =
          failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
      if (isUnavailable(cause)) {
        connection = ConnectionState.LOST;
      }
      attempts.forEach(attempt -> results.putIfAbsent(attempt, new LoadResult.Failed(cause)));
    }
  }

  private final Transactions transactions;
  private final Pipeline pipeline;
  private final BackgroundAttempts background;
  private final Duration lockTimeout;

  /** {@code lockTimeout} bounds the wait for other clients' locks. */
  public GroupCommit(
      Transactions transactions,
      Pipeline pipeline,
      BackgroundAttempts background,
      Duration lockTimeout) {
    this.transactions = transactions;
    this.pipeline = pipeline;
    this.background = background;
    this.lockTimeout = lockTimeout;
  }

  /**
   * Never throws: every attempt gets a result. Those that had to give their connection up keep
   * their leases, and start again after a pause.
   */
  Results run(List<Attempt> attempts, List<HeldLease> leases) {
    Results results = new Results();
    Deadline patience = Deadline.after(lockTimeout);
    List<Attempt> left = attempts;
    for (Duration pause = FIRST_PAUSE;
        ;
        pause = Deadline.shorter(pause.multipliedBy(2), LONGEST_PAUSE)) {
      runOnOneConnection(left, leases, results);
      left = left.stream().filter(results::wasDisplaced).toList();
      if (left.isEmpty() || patience.passed()) {
        return results;
      }
      left.forEach(results.results::remove);
      left.get(0).cancellation().sleep(pause);
    }
  }

  private void runOnOneConnection(List<Attempt> attempts, List<HeldLease> leases, Results results) {
    Attempt head = attempts.get(0);
    FencedTransaction transaction = null;
    try {
      transaction = transactions.open(leases, head.spec().sender().tokenName());
      if (head.spec().background()) {
        background.claim(head);
      }
      head.spool().failOnStall(true);
      // Cancelling one of several must not cut the connection that they share.
      try (var unused =
          attempts.size() == 1 ? head.cancellation().onCancel(transaction::abort) : null) {
        commitOrHalve(transaction, attempts, results);
      }
    } catch (RuntimeException | Error e) {
      results.fail(attempts, e);
    }
    if (transaction != null) {
      transaction.close();
      if (transaction.session().isAborted() && results.connection == ConnectionState.SOUND) {
        results.connection = ConnectionState.CUT;
      }
    }
  }

  private void commitOrHalve(
      FencedTransaction transaction, List<Attempt> attempts, Results results) {
    try {
      results.results.putAll(pipeline.run(transaction, attempts));
    } catch (RuntimeException e) {
      // A wait for another client's lock is not to be repeated for every attempt.
      boolean blocked = e instanceof DatabaseException d && d.is(Code.RESOURCE_LOCKED);
      if (attempts.size() == 1 || blocked || isUnavailable(e)) {
        results.fail(attempts, e);
        if (isUnavailable(e)) {
          // Whatever became of these attempts, the later ones have sent nothing.
          throw DatabaseException.unavailable("the connection to it broke", e);
        }
        return;
      }
      transaction.session().checkNotAborted();
      int half = attempts.size() / 2;
      commitOrHalve(transaction, attempts.subList(0, half), results);
      commitOrHalve(transaction, attempts.subList(half, attempts.size()), results);
    }
  }

  private static boolean isUnavailable(RuntimeException failure) {
    return failure instanceof InDoubt
        || (failure instanceof DatabaseException e && e.is(Code.DATABASE_UNAVAILABLE));
  }
}
