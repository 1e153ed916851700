package dev.berth.database.postgresql;

import dev.berth.database.Session;
import dev.berth.database.Signals;
import dev.berth.node.Daemons;
import dev.berth.node.Deadline;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** {@link Signals} by NOTIFY, heard on a connection that is open only while somebody listens. */
final class Notifications implements Signals {
  @FunctionalInterface
  interface Connector {
    Connection connect() throws SQLException;
  }

  private static final String CHANNEL = "berth_lease";
  private static final Duration LINGER = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofSeconds(5);

  /** How soon the thread notices that it is no longer wanted. */
  private static final int READ_MILLIS = 250;

  private final Connector connector;
  private volatile Deadline wanted = Deadline.after(Duration.ZERO);
  private volatile boolean listening;
  private volatile boolean closed;
  private Deadline retry = Deadline.after(Duration.ZERO);
  private boolean started;

  Notifications(Connector connector) {
    this.connector = connector;
  }

  @Override
  public void send(Session session, String name) {
    session.exists("select pg_notify(?, ?)", CHANNEL, name);
  }

  @Override
  public synchronized boolean listen(Consumer<String> heard) {
    wanted = Deadline.after(LINGER);
    if (!started && !closed && retry.passed()) {
      started = true;
      retry = Deadline.after(RETRY);
      Daemons.thread("berth-listener", () -> relay(heard)).start();
    }
    return listening;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void relay(Consumer<String> heard) {
    try (Connection connection = connector.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("select " + TimeoutOverrides.LIFT_FOR_SESSION);
      statement.execute("set application_name = 'berth-listener'; listen " + CHANNEL);
      listening = true;
      PGConnection driver = connection.unwrap(PGConnection.class);
      while (!closed && !wanted.passed()) {
        for (PGNotification notification : driver.getNotifications(READ_MILLIS)) {
          heard.accept(notification.getParameter());
        }
      }
    } catch (SQLException e) {
      // Waiters poll more often until a later attempt connects.
    } finally {
      stopped();
    }
  }

  private synchronized void stopped() {
    listening = false;
    started = false;
  }
}
