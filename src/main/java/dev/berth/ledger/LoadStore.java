package dev.berth.ledger;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.node.NodeId;
import dev.berth.wire.Json;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records of loads. Every change is a compare-and-set on a record that is not finished,
 * so of a commit, a failure and a cancellation only one wins. In a batch that is the record of its
 * first load, and the others follow it.
 */
public final class LoadStore {
  private static final String THIS_ATTEMPT =
      " where id = ? and attempts = ? and finished_at is null";

  private static final String REST_OF_BATCH = " where batch_id = ? and finished_at is null";

  private final String owner;
  private final boolean watched;
  private final String clock;
  private final String insert;
  private final String insertedRow;
  private final String update;

  public LoadStore(Database database, NodeId node) {
    owner = node.owner();
    watched = database.presence().holdsLock();
    clock = database.dialect().clock();
    insert =
        "insert into berth_load (%s, owner, watched, not_before, updated_at) values "
            .formatted(LoadColumns.names(LoadColumns.ALL, ", "));
    insertedRow =
        "(%s, ?, ?, 0, %s)".formatted(Session.placeholders(LoadColumns.ALL.size()), clock);
    update = set(LoadColumns.names(LoadColumns.STATE, " = ?, ") + " = ?");
  }

  /** Adds the records of one attempt, all or none. */
  public void insert(Session session, List<LoadRecord> records) {
    session.update(
        insert + String.join(", ", Collections.nCopies(records.size(), insertedRow)),
        records.stream().map(this::insertArguments).flatMap(Arrays::stream).toArray());
  }

  /** In a transaction: adds the records of a group, with one statement that the driver keeps. */
  public void insertGroup(Session session, List<LoadRecord> records) {
    session.batch(insert + insertedRow, records.stream().map(this::insertArguments).toList());
  }

  /** Writes an attempt's records; false if they have been finished or claimed by another. */
  public boolean save(Session session, List<LoadRecord> records, RecordState state) {
    LoadRecord first = records.get(0);
    if (!state.isAbsent()) {
      if (session.update(
              update + THIS_ATTEMPT,
              LoadColumns.values(LoadColumns.STATE, first, first.id(), first.attempts()))
          > 0) {
        for (LoadRecord other : records.subList(1, records.size())) {
          if (state.hasChanged(other)) {
            session.update(
                update + " where id = ? and finished_at is null",
                LoadColumns.values(LoadColumns.STATE, other, other.id()));
          }
        }
        return true;
      }
      if (state.isPresent()
          || session.exists("select 1 from berth_load where id = ?", first.id())) {
        return false;
      }
    }
    insert(session, records);
    return true;
  }

  /** Starts this attempt at a background load; false unless the one before was the latest. */
  public boolean claim(Session session, LoadSpec first, int attempt) {
    return change(
        session,
        set("status = 'running', attempts = ?, owner = ?, watched = ?"),
        List.of(attempt, owner, watched),
        first,
        " and not_before <= " + clock,
        attempt - 1);
  }

  /** Puts a background load back in its queue, for no node to start before a delay. */
  public void requeue(Session session, LoadSpec first, int attempt, Problem why, Duration delay) {
    change(
        session,
        set(
            "status = 'queued', owner = null, rows_read = 0, bytes_read = 0, error = ?, not_before = "
                + clock
                + " + ?"),
        List.of(Json.ascii(why), delay.toMillis()),
        first,
        "",
        attempt);
  }

  /** Puts every background load that this node has claimed back in its queue. */
  public void requeueAll(Session session) {
    session.update(
        set("status = 'queued', owner = null")
            + " where finished_at is null and background and status = 'running' and owner = ?",
        owner);
  }

  /**
   * Fails or cancels a load from outside, which frees its key; false if it has finished. The rest
   * of its batch ends in any case, since a crash may have come between the two.
   *
   * @param id that of a lone load, or of the first of a batch
   */
  public boolean end(
      Session session, String id, @Nullable String batchId, Status status, @Nullable Problem why) {
    String end = set("status = ?, error = ?, key_hash = null, finished_at = ?");
    String error = why == null ? null : Json.ascii(why);
    long now = LoadRecord.now().toEpochMilli();
    int ended =
        session.update(
            end + " where id = ? and finished_at is null", status.toString(), error, now, id);
    if (batchId != null) {
      session.update(end + REST_OF_BATCH, status.toString(), error, now, batchId);
    }
    return ended > 0;
  }

  /** Removes the records of a request that turned out to repeat an earlier one. */
  public void discard(Session session, LoadSpec first, int attempt) {
    change(session, "delete from berth_load", List.of(), first, "", attempt);
  }

  /** Takes a key from the finished load that holds it, if one does. */
  public void freeKey(Session session, String keyHash) {
    session.update(
        "update berth_load set key_hash = null where key_hash = ? and finished_at is not null",
        keyHash);
  }

  /**
   * In a transaction: fails a load that had committed, but whose new table's name is taken. A batch
   * keeps its key, since its other tables keep their rows.
   */
  public void overturn(Session session, String id, Problem why) {
    session.update("delete from berth_content where load_id = ?", id);
    session.update(
        set(
                "status = 'failed', error = ?, key_hash = case when batch_id is not null then key_hash end, rows_loaded = 0, table_created = false")
            + " where id = ?",
        Json.ascii(why),
        id);
  }

  /** Marks a record as changed, so that watchers are sent it. */
  public void touch(Session session, String id) {
    session.update("update berth_load set updated_at = " + clock + " where id = ?", id);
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

  /**
   * Runs a statement on an attempt's first record and, if that was still its own, on the others.
   */
  private boolean change(
      Session session,
      String statement,
      List<Object> arguments,
      LoadSpec first,
      String condition,
      int attempt) {
    Object[] ofFirst = Stream.concat(arguments.stream(), Stream.of(first.id(), attempt)).toArray();
    if (session.update(statement + THIS_ATTEMPT + condition, ofFirst) == 0) {
      return false;
    }
    if (first.batchId() != null) {
      session.update(
          statement + REST_OF_BATCH,
          Stream.concat(arguments.stream(), Stream.of(first.batchId())).toArray());
    }
    return true;
  }

  private @Nullable Object[] insertArguments(LoadRecord record) {
    return LoadColumns.values(LoadColumns.ALL, record, owner, watched);
  }

  private String set(String assignments) {
    return "update berth_load set " + assignments + ", updated_at = " + clock;
  }
}
