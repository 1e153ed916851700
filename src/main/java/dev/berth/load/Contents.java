package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files that each table has had, by their digests. A table forgets them all when a load
 * replaces its rows, or finds it missing or empty. Tables are known by name, so a restore forgets
 * nothing.
 */
final class Contents {
  /**
   * The load that brought a table some content.
   *
   * @param leftEmpty the table passed the rows on to another, so its being empty says nothing
   */
  record Arrival(String loadId, boolean leftEmpty) {}

  /** In place of a digest: the row that says when its table last forgot. */
  private static final String FORGOTTEN = "forgotten";

  private static final String OF_TABLE =
      " from berth_content where table_schema = ? and table_name = ?";

  private final Dialect dialect;
  private final String insert;

  Contents(Dialect dialect) {
    this.dialect = dialect;
    insert =
        "insert into berth_content (table_schema, table_name, digest, load_id, left_empty, created_at)"
            + " values (?, ?, ?, ?, ?, "
            + dialect.clock()
            + ")";
  }

  /** Earlier versions kept no digest, so their loads are remembered by {@code keyHash}. */
  Optional<Arrival> find(Session session, TableName table, String sha256, String keyHash) {
    return session.first(
        "select load_id, left_empty"
            + OF_TABLE
            + " and digest in (?, ?) order by created_at desc limit 1",
        row -> new Arrival(row.getString(1), row.getBoolean(2)),
        table.schema(),
        table.name(),
        sha256,
        keyHash);
  }

  boolean forgotSince(Session session, TableName table, String loadId) {
    return session.exists(
        "select 1"
            + OF_TABLE
            + " and digest = ? and created_at >= (select updated_at from berth_load where id = ?)",
        table.schema(),
        table.name(),
        FORGOTTEN,
        loadId);
  }

  /** Without the table's lease, and so briefly: false also if the table cannot be read just now. */
  boolean isStillThere(Session session, TableName table, Arrival arrival) {
    session.begin();
    try {
      dialect.catalog().limitPreview(session);
      return dialect.catalog().exists(session, table)
          && (arrival.leftEmpty() || mayHaveRows(session, table));
    } catch (DatabaseException e) {
      if (e.is(Code.DATABASE_UNAVAILABLE)) {
        throw e;
      }
      return false;
    }
  }

  /** In the transaction of one table's loads, once their rows are written. */
  void remember(Session session, List<Job> jobs, List<Load> loads) {
    Job first = jobs.get(0);
    TableName table = first.order().table();
    boolean passedOn =
        first.foundEmpty()
            && loads.stream().anyMatch(Contents::hadGoodRows)
            && !mayHaveRows(session, table);
    List<@Nullable Object[]> rows = new ArrayList<>();
    if (loads.get(0).tableCreated()
        || first.order().mode() == Mode.REPLACE
        || (first.foundEmpty() && !passedOn)) {
      session.update("delete" + OF_TABLE, table.schema(), table.name());
      rows.add(row(table, FORGOTTEN, "", false));
    }
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      String digest = job.sha256() != null ? job.sha256() : job.order().keyHash();
      // Not upserts: they would fill berth_content without end, while their table stays small.
      if (digest != null && !job.order().mode().keyed() && hadGoodRows(loads.get(i))) {
        rows.add(row(table, digest, job.id(), passedOn));
      }
    }
    if (!rows.isEmpty()) {
      session.batch(insert, rows);
    }
  }

  private boolean mayHaveRows(Session session, TableName table) {
    return session.one("select " + dialect.mayHaveRows(table), row -> row.getBoolean(1));
  }

  private static boolean hadGoodRows(Load load) {
    return load.rowsRead() > load.rowsRejected();
  }

  private static Object[] row(TableName table, String digest, String loadId, boolean leftEmpty) {
    return new Object[] {table.schema(), table.name(), digest, loadId, leftEmpty};
  }
}
