package dev.berth.system;

import static dev.berth.testing.Waits.until;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;

/** A load of ids 1 and 2 that stays in mid-COPY, its first row written, until it is let go. */
final class HeldLoad implements AutoCloseable {
  static final String FILE = Csv.rows(1, 2);

  final CompletableFuture<Api.Answer> answer;
  private final Connection blocker;

  /** Creates the table, and returns once the load is waiting inside the database. */
  HeldLoad(TestDatabase database, NodeProcess node, String table, String... headers) {
    database.run("create table " + table + " (id bigint primary key, note text)");
    blocker = database.hold("insert into " + table + " values (2)");
    answer = node.api().postMeanwhile(table, FILE, headers);
    until(() -> database.count(copying(table) + " and wait_event_type = 'Lock'") == 1);
  }

  /** The sessions that are copying into a table. */
  static String copying(String table) {
    return "pg_stat_activity where datname = current_database() and query like 'copy %\""
        + table
        + "\" %' and state <> 'idle'";
  }

  Api.Answer letGo() throws SQLException {
    close();
    return answer.join();
  }

  @Override
  public void close() throws SQLException {
    blocker.close();
  }
}
