package dev.berth.ledger;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files that each table has had, by their digests. A table forgets them all when a load
 * replaces its rows, or finds it missing or empty. Tables are known by name, so a restore forgets
 * nothing.
 */
public final class ContentStore {
  /**
   * The load that brought a table some content.
   *
   * @param leftEmpty the table passed the rows on to another, so its being empty says nothing
   */
  public record Arrival(String loadId, boolean leftEmpty) {}

  /** What a transaction must know before it writes. */
  public record Inspection(Set<TableName> emptyTables, boolean anyKeyHeld) {}

  /** In place of a digest: the row that says when its table last forgot. */
  private static final String FORGOTTEN = "forgotten";

  private static final String OF_TABLE =
      " from berth_content where table_schema = ? and table_name = ?";

  private final Dialect dialect;
  private final String insert;

  ContentStore(Dialect dialect) {
    this.dialect = dialect;
    insert =
        "insert into berth_content (table_schema, table_name, digest, load_id, left_empty, created_at)"
            + " values (?, ?, ?, ?, ?, "
            + dialect.clock()
            + ")";
  }

  /** Earlier versions kept no digest, so their loads are remembered by {@code keyHash}. */
  public Optional<Arrival> find(Session session, TableName table, String sha256, String keyHash) {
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

  public boolean forgotSince(Session session, TableName table, String loadId) {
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
  public boolean isStillThere(Session session, TableName table, Arrival arrival) {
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

  /** In one statement, because every small load pays for the round trip. */
  public Inspection inspect(Session session, List<TableName> tables, List<String> keyHashes) {
    StringBuilder sql = new StringBuilder("select ");
    sql.append(
        keyHashes.isEmpty()
            ? "false"
            : "exists (select 1 from berth_load where key_hash in (%s))"
                .formatted(Session.placeholders(keyHashes.size())));
    tables.forEach(table -> sql.append(", ").append(dialect.mayHaveRows(table)));
    return session.one(
        sql.toString(),
        row -> {
          Set<TableName> empty = new HashSet<>();
          for (int i = 0; i < tables.size(); i++) {
            if (!row.getBoolean(i + 2)) {
              empty.add(tables.get(i));
            }
          }
          return new Inspection(empty, row.getBoolean(1));
        },
        keyHashes.toArray());
  }

  /**
   * In the transaction of one table's loads, once their rows are written.
   *
   * @param wasEmpty whether the table had no rows when the transaction began
   */
  public void remember(Session session, List<LoadRecord> loads, boolean wasEmpty) {
    LoadRecord first = loads.get(0);
    TableName table = first.spec().table();
    boolean passedOn =
        wasEmpty
            && loads.stream().anyMatch(load -> load.outcome().hadGoodRows())
            && !mayHaveRows(session, table);
    List<@Nullable Object[]> rows = new ArrayList<>();
    if (first.outcome().tableCreated()
        || first.spec().mode() == Mode.REPLACE
        || (wasEmpty && !passedOn)) {
      session.update("delete" + OF_TABLE, table.schema(), table.name());
      rows.add(row(table, FORGOTTEN, "", false));
    }
    for (LoadRecord load : loads) {
      String sha256 = load.hashes().sha256();
      String digest = sha256 != null ? sha256 : load.spec().key().hash();
      // Not upserts: they would fill berth_content without end, while their table stays small.
      if (digest != null && !load.spec().mode().keyed() && load.outcome().hadGoodRows()) {
        rows.add(row(table, digest, load.id(), passedOn));
      }
    }
    if (!rows.isEmpty()) {
      session.batch(insert, rows);
    }
  }

  private boolean mayHaveRows(Session session, TableName table) {
    return session.one("select " + dialect.mayHaveRows(table), row -> row.getBoolean(1));
  }

  private static Object[] row(TableName table, String digest, String loadId, boolean leftEmpty) {
    return new Object[] {table.schema(), table.name(), digest, loadId, leftEmpty};
  }
}
