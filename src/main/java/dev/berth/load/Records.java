package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.node.NodeId;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records of loads. Every change is a compare-and-set on a record that is not finished,
 * so of a commit, a failure and a cancellation only one wins.
 */
public final class Records {
  /** The columns that change, in the order of {@link #state}. */
  private static final List<String> STATE =
      List.of(
          "status",
          "key_hash",
          "fingerprint",
          "rows_read",
          "rows_loaded",
          "rows_rejected",
          "bytes",
          "bytes_read",
          "remaining_millis",
          "table_created",
          "report",
          "error",
          "finished_at");

  /** The columns that an attempt leaves as they are, in the order of {@link #insertArguments}. */
  private static final List<String> FIXED =
      List.of(
          "id",
          "table_schema",
          "table_name",
          "lease_name",
          "options",
          "content_type",
          "token_name",
          "may_alter",
          "background",
          "attempts",
          "owner",
          "watched",
          "created_at");

  private static final String THIS_ATTEMPT =
      " where id = ? and attempts = ? and finished_at is null";

  private final String owner;
  private final boolean watched;
  private final String clock;
  private final String insert;
  private final String update;

  public Records(Database database, NodeId node) {
    owner = node.owner();
    watched = database.presence().holdsLock();
    clock = database.dialect().clock();
    insert =
        "insert into berth_load (%s, %s, not_before, updated_at) values (%s0, %s)"
            .formatted(
                String.join(", ", STATE),
                String.join(", ", FIXED),
                "?, ".repeat(STATE.size() + FIXED.size()),
                clock);
    update =
        "update berth_load set "
            + String.join(" = ?, ", STATE)
            + " = ?, updated_at = "
            + clock
            + THIS_ATTEMPT;
  }

  /** Writes a job's state; false if its record has been finished or claimed by another. */
  public boolean save(Session session, Job job, Load load) {
    Entry.State known = job.entry().state();
    if (known != Entry.State.ABSENT) {
      List<@Nullable Object> arguments = state(job, load);
      arguments.addAll(List.of(job.id(), load.attempts()));
      if (session.update(update, arguments.toArray()) > 0) {
        return true;
      }
      if (known == Entry.State.PRESENT
          || session.exists("select 1 from berth_load where id = ?", job.id())) {
        return false;
      }
    }
    session.update(insert, insertArguments(job, load));
    return true;
  }

  /** Queues a load whose content key another record holds. Its content keeps it from repeating. */
  public void saveWithoutKey(Session session, Job job, Load load) {
    @Nullable Object[] arguments = insertArguments(job, load);
    arguments[STATE.indexOf("key_hash")] = null;
    session.update(insert, arguments);
  }

  /** Starts a background load's next attempt on this node. */
  public boolean claim(Session session, Job job) {
    int claimed =
        session.update(
            "update berth_load set status = 'running', attempts = attempts + 1, owner = ?,"
                + " watched = ?, updated_at = "
                + clock
                + THIS_ATTEMPT
                + " and not_before <= "
                + clock,
            owner,
            watched,
            job.id(),
            job.identity().attempt() - 1);
    if (claimed > 0) {
      job.entry().setState(Entry.State.PRESENT);
    }
    return claimed > 0;
  }

  /** Puts a background load back in its queue, for no node to start before a delay. */
  public void requeue(Session session, Job job, Problem why, Duration delay) {
    job.entry().seal();
    session.update(
        "update berth_load set status = 'queued', owner = null, rows_read = 0, bytes_read = 0,"
            + " error = ?, not_before = "
            + clock
            + " + ?, updated_at = "
            + clock
            + THIS_ATTEMPT,
        Json.ascii(why),
        delay.toMillis(),
        job.id(),
        job.identity().attempt());
  }

  /** Puts every background load that this node has claimed back in its queue. */
  public void handBack(Session session) {
    session.update(
        "update berth_load set status = 'queued', owner = null, updated_at = "
            + clock
            + " where finished_at is null and background and status = 'running' and owner = ?",
        owner);
  }

  /** Fails or cancels a load from outside, which frees its key; false if it has finished. */
  public boolean end(Session session, String id, Status status, @Nullable Problem why) {
    return session.update(
            "update berth_load set status = ?, error = ?, key_hash = null, finished_at = ?,"
                + " updated_at = "
                + clock
                + " where id = ? and finished_at is null",
            status.toString(),
            why == null ? null : Json.ascii(why),
            Job.now().toEpochMilli(),
            id)
        > 0;
  }

  /** Writes the ends of several jobs, those without a record in one round trip. */
  boolean saveAll(Session session, List<Job> jobs, List<Load> loads) {
    List<@Nullable Object[]> fresh = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      if (jobs.size() > 1 && jobs.get(i).entry().state() == Entry.State.ABSENT) {
        fresh.add(insertArguments(jobs.get(i), loads.get(i)));
      } else if (!save(session, jobs.get(i), loads.get(i))) {
        return false;
      }
    }
    if (!fresh.isEmpty()) {
      session.batch(insert, fresh);
    }
    return true;
  }

  /** Removes the record of a request that turned out to repeat an earlier load. */
  void discard(Session session, Job job) {
    session.update("delete from berth_load" + THIS_ATTEMPT, job.id(), job.identity().attempt());
  }

  /** In a transaction: fails a load that had committed, but whose new table's name is taken. */
  void overturn(Session session, String id, Problem why) {
    session.update("delete from berth_content where load_id = ?", id);
    session.update(
        "update berth_load set status = 'failed', error = ?, key_hash = null, rows_loaded = 0,"
            + " table_created = false, updated_at = "
            + clock
            + " where id = ?",
        Json.ascii(why),
        id);
  }

  private @Nullable Object[] insertArguments(Job job, Load load) {
    Order order = job.order();
    List<@Nullable Object> arguments = state(job, load);
    arguments.addAll(
        Arrays.asList(
            job.id(),
            order.table().schema(),
            order.table().name(),
            order.table().leaseName(),
            order.options().toQuery(),
            order.contentType(),
            order.sender().tokenName(),
            order.sender().mayAlter(),
            job.identity().background(),
            load.attempts(),
            owner,
            watched,
            job.identity().createdAt().toEpochMilli()));
    return arguments.toArray();
  }

  private static String report(Job job, Load load) {
    return Json.ascii(
        new Stored.Report(
            load.columns(), load.notes(), job.sha256(), job.order().once(), load.replayed()));
  }

  private static List<@Nullable Object> state(Job job, Load load) {
    boolean succeeded = load.status() == Status.SUCCEEDED;
    // A direct load takes its key only by committing, so that no crash can leave a key taken.
    boolean holdsKey = succeeded || (job.identity().background() && !load.status().finished());
    return new ArrayList<>(
        Arrays.asList(
            load.status().toString(),
            holdsKey ? job.order().keyHash() : null,
            job.fingerprint(),
            load.rowsRead(),
            load.rowsLoaded(),
            load.rowsRejected(),
            load.bytes(),
            load.bytesRead(),
            load.status().finished() ? 0L : job.progress().remaining().toMillis(),
            load.tableCreated(),
            succeeded || job.identity().background() ? report(job, load) : null,
            load.error() == null ? null : Json.ascii(load.error()),
            load.finishedAt() == null ? null : Instant.parse(load.finishedAt()).toEpochMilli()));
  }
}
