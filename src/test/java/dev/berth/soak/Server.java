package dev.berth.soak;

import static dev.berth.testing.Waits.until;

import dev.berth.testing.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The database server under the soak. Nodes use it with only the manual's rights. */
abstract class Server implements AutoCloseable {
  final TestDatabase database;

  Server(TestDatabase database) {
    this.database = database;
  }

  abstract void restart();

  abstract void crashAndRecover();

  /** The id and the client's port of each connection of Berth's user. */
  abstract List<List<String>> connections();

  /** Ends a connection, unless it has ended already. */
  abstract void kill(String connection);

  /** Creates a table that Berth may load in every mode. */
  abstract void createTable(String name, String columns);

  /** Runs statements after each row, with the administrator's rights. */
  abstract void createTrigger(String table, String event, String statements);

  /** A condition that holds in any session but Berth's. */
  abstract String isOutsideSession();

  abstract String insertIfAbsent(String tableAndValues);

  /** A statement that closes the gate for as long as its connection lives. */
  abstract String closeGate();

  /** A trigger's statements that sleep until the gate is open. */
  abstract String waitAtGate();

  abstract long sessionsAtGate();

  abstract List<String> tables();

  @Override
  public abstract void close();

  void assertHolds(String table, Map<Long, Long> model) {
    List<Row> rows =
        patiently(() -> database.rows("select id, stamp from " + table)).stream()
            .map(row -> new Row(Long.parseLong(row.get(0)), Long.parseLong(row.get(1))))
            .toList();
    Row.assertSame(table, rows, Row.of(model));
  }

  void drop(String table) {
    patiently(
        () -> {
          database.run("drop table if exists " + table);
          return table;
        });
  }

  /** Whether a statement failed for a lost connection, a restart or a deadlock. */
  static boolean isPassing(SQLException e) {
    return String.valueOf(e.getSQLState()).matches("(08|40|57|70).*") || e.getErrorCode() == -1;
  }

  private static <T> T patiently(Supplier<T> query) {
    AtomicReference<T> result = new AtomicReference<>();
    until(
        () -> {
          try {
            result.set(query.get());
            return true;
          } catch (IllegalStateException e) {
            if (e.getCause() instanceof SQLException cause && isPassing(cause)) {
              return false;
            }
            throw e;
          }
        });
    return result.get();
  }
}
