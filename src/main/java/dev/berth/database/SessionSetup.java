package dev.berth.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** A statement that runs once on each of a driver's connections, however often a pool lends it. */
public final class SessionSetup {
  private final String sql;
  private final Set<Object> done =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  public SessionSetup(String sql) {
    this.sql = sql;
  }

  /** {@code physical} is an object of the driver's that lives as long as the connection does. */
  public void apply(Connection connection, Object physical) throws SQLException {
    if (!done.contains(physical)) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
      done.add(physical);
    }
  }
}
