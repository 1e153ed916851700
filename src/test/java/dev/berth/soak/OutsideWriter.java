package dev.berth.soak;

import static dev.berth.testing.Waits.pause;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;

/** Another client of the database, which inserts, updates and deletes the ids that files have. */
final class OutsideWriter implements Runnable {
  private final String table;
  private final Server server;
  private final Random random;
  private long stamp;

  OutsideWriter(String table, Server server, Random random) {
    this.table = table;
    this.server = server;
    this.random = random;
  }

  @Override
  public void run() {
    try (Connection connection = server.database.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      for (int i = 0; i < 20; i++) {
        statement.execute(nextStatement());
        // An open transaction makes a load wait, and then find its row changed.
        pause(random.nextInt(30));
        connection.commit();
      }
    } catch (SQLException e) {
      if (!Server.isPassing(e)) {
        throw new AssertionError(e);
      }
    }
  }

  private String nextStatement() {
    int id = random.nextInt(SharedTable.IDS);
    stamp--;
    return switch (random.nextInt(3)) {
      case 0 -> server.insertIfAbsent(table + " values (" + id + ", " + stamp + ")");
      case 1 -> "update " + table + " set stamp = " + stamp + " where id = " + id;
      default -> "delete from " + table + " where id between " + id + " and " + (id + 9);
    };
  }
}
