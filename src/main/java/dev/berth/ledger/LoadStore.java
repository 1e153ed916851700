package dev.berth.ledger;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.node.NodeId;
import dev.berth.wire.Json;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records of loads. Every change is a compare-and-set on a record that is not finished,
 * so of a commit, a failure and a cancellation only one wins.
 */
public final class LoadStore {
  private static final String THIS_ATTEMPT =
      " where id = ? and attempts = ? and finished_at is null";

  private final String owner;
  private final boolean watched;
  private final String clock;
  private final String insert;
  private final String update;

  public LoadStore(Database database, NodeId node) {
    owner = node.owner();
    watched = database.presence().holdsLock();
    clock = database.dialect().clock();
    insert =
        "insert into berth_load (%s, owner, watched, not_before, updated_at) values (%s, ?, ?, 0, %s)"
            .formatted(
                LoadColumns.names(LoadColumns.ALL, ", "),
                Session.placeholders(LoadColumns.ALL.size()),
                clock);
    update = set(LoadColumns.names(LoadColumns.STATE, " = ?, ") + " = ?");
  }

  /** Adds records, in one round trip. */
  public void insert(Session session, List<LoadRecord> records) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    records.forEach(
        record -> rows.add(LoadColumns.values(LoadColumns.ALL, record, owner, watched)));
    if (rows.size() == 1) {
      session.update(insert, rows.get(0));
    } else if (!rows.isEmpty()) {
      session.batch(insert, rows);
    }
  }

  /** Writes an attempt's state; false if its record has been finished or claimed by another. */
  public boolean save(Session session, LoadRecord record, RecordState state) {
    if (!state.isAbsent()) {
      if (session.update(
              update + THIS_ATTEMPT,
              LoadColumns.values(LoadColumns.STATE, record, record.id(), record.attempts()))
          > 0) {
        return true;
      }
      if (state.isPresent()
          || session.exists("select 1 from berth_load where id = ?", record.id())) {
        return false;
      }
    }
    insert(session, List.of(record));
    return true;
  }

  /** Starts this attempt at a background load; false unless the one before was the latest. */
  public boolean claim(Session session, LoadSpec spec, int attempt) {
    return session.update(
            set("status = 'running', attempts = attempts + 1, owner = ?, watched = ?")
                + THIS_ATTEMPT
                + " and not_before <= "
                + clock,
            owner,
            watched,
            spec.id(),
            attempt - 1)
        > 0;
  }

  /** Puts a background load back in its queue, for no node to start before a delay. */
  public void requeue(Session session, LoadSpec spec, int attempt, Problem why, Duration delay) {
    session.update(
        set(
                "status = 'queued', owner = null, rows_read = 0, bytes_read = 0, error = ?, not_before = "
                    + clock
                    + " + ?")
            + THIS_ATTEMPT,
        Json.ascii(why),
        delay.toMillis(),
        spec.id(),
        attempt);
  }

  /** Puts every background load that this node has claimed back in its queue. */
  public void requeueAll(Session session) {
    session.update(
        set("status = 'queued', owner = null")
            + " where finished_at is null and background and status = 'running' and owner = ?",
        owner);
  }

  /** Fails or cancels a load from outside, which frees its key; false if it has finished. */
  public boolean end(Session session, String id, Status status, @Nullable Problem why) {
    return session.update(
            set("status = ?, error = ?, key_hash = null, finished_at = ?")
                + " where id = ? and finished_at is null",
            status.toString(),
            why == null ? null : Json.ascii(why),
            LoadRecord.now().toEpochMilli(),
            id)
        > 0;
  }

  /** Removes the record of a request that turned out to repeat an earlier load. */
  public void discard(Session session, LoadSpec spec, int attempt) {
    session.update("delete from berth_load" + THIS_ATTEMPT, spec.id(), attempt);
  }

  /** Takes a key from the finished load that holds it, if one does. */
  public void freeKey(Session session, String keyHash) {
    session.update(
        "update berth_load set key_hash = null where key_hash = ? and finished_at is not null",
        keyHash);
  }

  /** In a transaction: fails a load that had committed, but whose new table's name is taken. */
  public void overturn(Session session, String id, Problem why) {
    session.update("delete from berth_content where load_id = ?", id);
    session.update(
        set("status = 'failed', error = ?, key_hash = null, rows_loaded = 0, table_created = false")
            + " where id = ?",
        Json.ascii(why),
        id);
  }

  /** The finished loads that have not changed for this long, up to a limit. */
  public List<String> expired(Session session, Duration retention, int limit) {
    // The clock is read once, in a subquery, so that the index serves.
    return session.query(
        "select id from berth_load where updated_at < (select %s - ?) and finished_at is not null limit %s"
            .formatted(clock, limit),
        row -> row.getString(1),
        retention.toMillis());
  }

  /** Removes records, with their rejected rows and their keys. */
  public void delete(Session session, List<String> ids) {
    String each = " in (" + Session.placeholders(ids.size()) + ")";
    // Rejects first: without their record nothing would find them again.
    session.update(
        "delete from berth_blob where kind = 'rejects' and load_id" + each, ids.toArray());
    session.update("delete from berth_load where id" + each, ids.toArray());
  }

  private String set(String assignments) {
    return "update berth_load set " + assignments + ", updated_at = " + clock;
  }
}
