package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.lease.FencedTransaction;
import dev.berth.lease.HeldLease;
import dev.berth.lease.Transactions;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Group commit: small appends that queued for one table share a transaction. Each keeps its own
 * key, record and answer. If one fails, the rest are written again around it, in the same order.
 */
public final class Groups {
  static final int LARGEST = 64;

  private static final long SMALL_BYTES = 1024 * 1024;

  /** How a turn left its database connection, which says how its lease can be given back. */
  enum Connection {
    SOUND,
    /** Berth cut it, so the database may still be working on its transaction. */
    CUT,
    /** The database went away or fell silent. */
    LOST
  }

  /** What became of each job of a turn. */
  static final class Results {
    private final Map<Job, Supplier<Load>> results = new LinkedHashMap<>();
    private final List<Job> displaced = new ArrayList<>();
    private Connection connection = Connection.SOUND;

    Connection connection() {
      return connection;
    }

    /** The jobs that had to give their connection up while they waited for a lock. */
    List<Job> displaced() {
      return List.copyOf(displaced);
    }

    /** Takes the results of running the displaced jobs again. */
    void update(Results again) {
      results.putAll(again.results);
      displaced.retainAll(again.displaced);
      if (again.connection != Connection.SOUND) {
        connection = again.connection;
      }
    }

    void deliver() {
      results.forEach(Job::deliver);
    }

    private void succeed(Job job, Load load) {
      results.put(job, () -> load);
    }

    private void fail(List<Job> jobs, Throwable failure) {
      RuntimeException thrown =
          failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
      if (isUnavailable(thrown)) {
        connection = Connection.LOST;
      }
      for (Job job : jobs) {
        if (!results.containsKey(job) && Transactions.isDisplacement(thrown)) {
          displaced.add(job);
        }
        results.putIfAbsent(
            job,
            () -> {
              throw thrown;
            });
      }
    }
  }

  private final Transactions transactions;
  private final Pipeline pipeline;
  private final Commit commit;

  public Groups(Transactions transactions, Pipeline pipeline, Commit commit) {
    this.transactions = transactions;
    this.pipeline = pipeline;
    this.commit = commit;
  }

  static boolean fits(Job job) {
    return job.spool().isComplete()
        && !job.order().once()
        && fits(job.order().options(), job.spool().written());
  }

  /** {@code bytes} is negative where the size is unknown. */
  static boolean fits(Options options, long bytes) {
    return options.mode() == Mode.APPEND && !options.dryRun() && bytes >= 0 && bytes <= SMALL_BYTES;
  }

  /** Two tables whose names differ only in case share a queue. */
  static boolean fitsInto(TableName table, Job job) {
    return fits(job) && job.order().table().equals(table);
  }

  /** Runs the jobs in order. Never throws: every job gets a result. */
  Results run(List<Job> jobs, HeldLease lease, Runnable first) {
    Results results = new Results();
    FencedTransaction transaction = null;
    try {
      transaction = transactions.open(lease, jobs.get(0).order().sender().tokenName());
      first.run();
      if (jobs.size() == 1) {
        // Cancelling one of several must not cut the connection that they share.
        jobs.get(0).whenAborted(transaction::abort);
      }
      run(transaction, jobs, results);
    } catch (RuntimeException | Error e) {
      results.fail(jobs, e);
    }
    if (transaction != null) {
      jobs.get(0).whenAborted(null);
      transaction.close();
      if (transaction.session().isAborted() && results.connection == Connection.SOUND) {
        results.connection = Connection.CUT;
      }
    }
    return results;
  }

  private void run(FencedTransaction transaction, List<Job> jobs, Results results) {
    if (jobs.size() == 1) {
      runAlone(transaction, jobs.get(0), results);
    } else if (!jobs.isEmpty()) {
      int written = runTogether(transaction, jobs, results);
      if (written < jobs.size()) {
        run(transaction, jobs.subList(0, written), results);
        runAlone(transaction, jobs.get(written), results);
        run(transaction, jobs.subList(written + 1, jobs.size()), results);
      }
    }
  }

  private void runAlone(FencedTransaction transaction, Job job, Results results) {
    try {
      job.checkNotAborted();
      results.succeed(job, pipeline.load(transaction, job));
    } catch (RuntimeException e) {
      results.fail(List.of(job), e);
      if (isUnavailable(e)) {
        throw DatabaseException.unavailable("the connection to it broke", e);
      }
    }
    transaction.rollback();
  }

  /** Commits all the jobs and returns their number, or none and returns the one to run alone. */
  private int runTogether(FencedTransaction transaction, List<Job> jobs, Results results) {
    List<Write> writes = new ArrayList<>();
    try {
      if (pipeline.appendTogether(transaction, jobs, writes)) {
        List<Load> loads = commit.of(transaction, writes);
        for (int i = 0; i < jobs.size(); i++) {
          results.succeed(jobs.get(i), loads.get(i));
        }
        return jobs.size();
      }
    } catch (RuntimeException e) {
      // A wait for another client's lock is not to be repeated for every job.
      if (isUnavailable(e) || (e instanceof DatabaseException d && d.is(Code.RESOURCE_LOCKED))) {
        throw e;
      }
      // Running the job alone gives its exact error.
    }
    transaction.rollback();
    // A failure at the end could be any job's; halving finds it.
    return writes.size() == jobs.size() ? jobs.size() / 2 : writes.size();
  }

  private static boolean isUnavailable(RuntimeException failure) {
    return failure instanceof InDoubt
        || (failure instanceof DatabaseException e && e.is(Code.DATABASE_UNAVAILABLE));
  }
}
