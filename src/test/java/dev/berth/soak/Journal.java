package dev.berth.soak;

import static dev.berth.testing.Programs.unchecked;
import static java.util.stream.Collectors.toMap;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * What triggers record inside each transaction: every change to a shared table, and the success of
 * every load. So it shows a wrong load even when a later one has overwritten it.
 */
final class Journal {
  /** One change of a row. */
  record Entry(boolean outside, boolean deleted, Row row) {
    void applyTo(Map<Long, Long> table) {
      if (deleted) {
        table.remove(row.id());
      } else {
        table.put(row.id(), row.stamp());
      }
    }
  }

  private final Server server;
  private final Ledger ledger;
  private final Map<String, SharedTable> tables;

  Journal(Server server, Ledger ledger, List<SharedTable> shared) {
    this.server = server;
    this.ledger = ledger;
    tables = shared.stream().collect(toMap(table -> table.name, table -> table));
    server.database.run(
        """
        create table journal (seq serial primary key, event varchar(9), table_name varchar(128),
          outside boolean, id bigint, amount bigint, options text)""");
    for (String table : tables.keySet()) {
      recordChange(table, "insert", "new");
      recordChange(table, "update", "new");
      recordChange(table, "delete", "old");
    }
    recordSuccess("insert", "true");
    recordSuccess("update", "old.status <> 'succeeded'");
  }

  /**
   * Checks what has been committed since the last call, and deletes it. One query sees whole
   * transactions, so rows without their load's success are a load in part, and a load without the
   * rest of its batch is a batch in part.
   */
  void check() {
    List<List<String>> entries =
        server.database.rows(
            """
            select seq, event, table_name, case when outside then 'outside' else 'berth' end,
              id, amount, options from journal order by seq""");
    entries.forEach(this::take);
    ledger.assertNoBatchInPart();
    tables.values().forEach(SharedTable::checkCommit);
    unchecked(() -> delete(entries));
  }

  private void take(List<String> entry) {
    SharedTable table = tables.get(entry.get(2));
    long amount = Long.parseLong(entry.get(5));
    if (entry.get(1).equals("success")) {
      Job job =
          ledger.commit(Integer.parseInt(entry.get(6).replaceAll(".*file_name=(\\d+).*", "$1")));
      if (table != null) {
        table.committed(job, amount);
      }
    } else {
      boolean outside = entry.get(3).equals("outside");
      ledger.count("outside changes", outside ? 1 : 0);
      Row row = new Row(Long.parseLong(entry.get(4)), amount);
      table.changed(new Entry(outside, entry.get(1).equals("delete"), row));
    }
  }

  /** One by one, since a range would include entries of transactions that were still open. */
  private boolean delete(List<List<String>> entries) throws SQLException {
    try (Connection connection = server.database.hold();
        PreparedStatement delete =
            connection.prepareStatement("delete from journal where seq = ?")) {
      for (List<String> entry : entries) {
        delete.setLong(1, Long.parseLong(entry.get(0)));
        delete.addBatch();
      }
      delete.executeBatch();
      connection.commit();
      return true;
    }
  }

  private void recordChange(String table, String event, String row) {
    server.createTrigger(
        table,
        event,
        """
        insert into journal (event, table_name, outside, id, amount)
        values ('%s', '%s', %s, %4$s.id, %4$s.stamp);"""
            .formatted(event, table, server.isOutsideSession(), row));
  }

  private void recordSuccess(String event, String condition) {
    server.createTrigger(
        "berth_load",
        event,
        """
        if new.status = 'succeeded' and %s then
          insert into journal (event, table_name, amount, options)
          values ('success', new.table_name, new.rows_loaded, new.options);
        end if;"""
            .formatted(condition));
  }
}
