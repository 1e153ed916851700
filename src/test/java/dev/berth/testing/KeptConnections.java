package dev.berth.testing;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/** Stands in for Liberty's pools: connections are checked and reused, session state and all. */
final class KeptConnections implements AutoCloseable {
  private final DataSource source;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

  KeptConnections(DataSource source) {
    this.source = source;
  }

  DataSource dataSource() {
    return proxy(
        DataSource.class,
        (proxy, method, arguments) ->
            method.getName().equals("getConnection") ? lend() : method.invoke(source, arguments));
  }

  @Override
  public void close() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      try {
        connection.close();
      } catch (SQLException e) {
        // Its database has gone.
      }
    }
  }

  private Connection lend() throws SQLException {
    Connection kept = idle.poll();
    while (kept != null && !kept.isValid(5)) {
      kept = idle.poll();
    }
    Connection connection = kept == null ? source.getConnection() : kept;
    if (kept == null) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    AtomicBoolean returned = new AtomicBoolean();
    return proxy(
        Connection.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("close")) {
            if (!returned.getAndSet(true)) {
              idle.push(connection);
            }
            return null;
          }
          if (returned.get()) {
            if (method.getName().equals("isClosed")) {
              return true;
            }
            throw new SQLException("The connection has been returned", "08003");
          }
          try {
            return method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
