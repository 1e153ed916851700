package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** The jobs on this node. It shows them to other nodes, and stops those that were cancelled. */
public final class RunningJobs {
  /** How often {@link #publish} is to be called. */
  public static final Duration PERIOD = Duration.ofMillis(500);

  /** How often a load that only waits for its table shows that it is still there. */
  public static final Duration WAITER_PERIOD = Duration.ofSeconds(2);

  /** A load that ends sooner is recorded only by its own commit. */
  private static final Duration QUICK = Duration.ofMillis(250);

  /** Freeing a spool takes a millisecond for every 10 MB, which no caller need wait for. */
  private static final long LARGE_BYTES = 16 * 1024 * 1024;

  private final Database database;
  private final Records records;
  private final Commit commit;
  private final SpoolSpace spoolSpace;
  private final Executor executor;
  private final Map<String, Job> jobs = new ConcurrentHashMap<>();
  private long rounds;

  public RunningJobs(
      Database database, Records records, Commit commit, SpoolSpace spoolSpace, Executor executor) {
    this.executor = executor;
    this.database = database;
    this.records = records;
    this.commit = commit;
    this.spoolSpace = spoolSpace;
  }

  /** Makes a job, which the caller must {@link #close}. */
  public Job open(Job.Identity identity, Order order, long length) {
    Job job = new Job(identity, order, length, spoolSpace);
    jobs.put(job.id(), job);
    return job;
  }

  public void close(Job job) {
    jobs.remove(job.id(), job);
    if (job.spool().written() < LARGE_BYTES) {
      job.close();
      return;
    }
    try {
      executor.execute(job::close);
    } catch (RejectedExecutionException stopping) {
      job.close();
    }
  }

  public boolean contains(String id) {
    return jobs.containsKey(id);
  }

  /** Cancels a load on any node. One that runs elsewhere stops at its node's next round. */
  public void cancel(String id) {
    database
        .control()
        .run(
            session -> {
              if (!records.end(session, id, Status.CANCELLED, null)) {
                throw new Refusal(
                    Code.CONFLICT, "Load " + id + " has finished, so it cannot be cancelled.");
              }
              database.dialect().makeDurable(session);
            });
    Job job = jobs.get(id);
    if (job != null) {
      job.abort(Commit.cancelled());
    }
  }

  public void abortAll() {
    jobs.values().forEach(job -> job.abort(Admission.stopping()));
  }

  /** Writes the progress of every job that lasts. */
  public void publish() {
    boolean waitersToo = ++rounds % WAITER_PERIOD.dividedBy(PERIOD) == 0;
    for (Job job : jobs.values()) {
      if (isShown(job) && (waitersToo || !isOnlyWaiting(job))) {
        database.control().run(session -> job.entry().unlessSealed(() -> publish(session, job)));
      }
    }
  }

  private static boolean isOnlyWaiting(Job job) {
    return job.isRecorded() && job.spool().isComplete() && !job.progress().isRunning();
  }

  private static boolean isShown(Job job) {
    return job.identity().background()
        ? job.isRecorded()
        : !job.order().dryRun() && job.identity().createdAt().plus(QUICK).isBefore(Job.now());
  }

  private void publish(Session session, Job job) {
    if (job.entry().state() == Entry.State.ABSENT) {
      job.entry().setState(Entry.State.UNSURE);
    }
    Status status = job.progress().isRunning() ? Status.RUNNING : Status.QUEUED;
    if (records.save(session, job, job.view(status, null))) {
      job.entry().setState(Entry.State.PRESENT);
    } else {
      job.abort(commit.ended(session, job));
    }
  }
}
