package dev.berth.database;

import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.ScheduledChore;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the server's datasources, lending {@link Session}s. */
public final class Pool {
  /** How often {@link #check} is to be called. */
  public static final Duration PERIOD = Duration.ofSeconds(2);

  /** How long an idle pool may take to give the readiness check a connection. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Log LOG = Log.of(Pool.class);

  private final String name;
  private final Connections connections;
  private final Runnable gate;
  private final int size;
  private final AtomicInteger inUse = new AtomicInteger();
  private final LongAdder borrowed = new LongAdder();
  private final LongAdder waitedNanos = new LongAdder();

  /** When the check that has had no connection yet counts as failed. */
  private volatile @Nullable Deadline unproven;

  private volatile boolean failing;

  /** {@code gate} throws unless the database is fit for use. */
  Pool(String name, int size, Connections connections, Runnable gate) {
    this.name = name;
    this.size = size;
    this.connections = connections;
    this.gate = gate;
  }

  public Session open() {
    Session session = new Session(connection(), connections.dialect(), inUse::decrementAndGet);
    inUse.incrementAndGet();
    return session;
  }

  /** Runs some statements, each of which commits by itself. */
  public <T> T get(Function<Session, T> work) {
    try (Session session = open()) {
      return work.apply(session);
    }
  }

  public void run(Consumer<Session> work) {
    try (Session session = open()) {
      work.accept(session);
    }
  }

  /** Borrows a connection, unless some are out and so show that it can lend. May block. */
  public void check() {
    if (inUse.get() > 0) {
      return;
    }
    unproven = Deadline.after(PATIENCE);
    try {
      connections.open().close();
      lent();
    } catch (SQLException e) {
      // Others may have taken every connection while the check waited.
      if (inUse.get() == 0 && !failing) {
        failing = true;
        LOG.warn("The " + name + " pool cannot lend a connection: " + rootMessage(e));
      }
    }
  }

  /** False while it has no connection out, and cannot get one. A busy pool can. Never blocks. */
  public boolean canLend() {
    Deadline check = unproven;
    return inUse.get() > 0 || !(failing || (check != null && check.passed()));
  }

  private void lent() {
    ScheduledChore.progress();
    // Read first, so that borrowers do not all write to one cache line.
    if (unproven != null || failing) {
      unproven = null;
      failing = false;
    }
  }

  private Connection connection() {
    gate.run();
    long start = System.nanoTime();
    try {
      Connection connection = connections.open();
      lent();
      return connection;
    } catch (SQLException e) {
      throw DatabaseException.unavailable(
          "no connection of the " + name + " pool could be had (" + rootMessage(e) + ")", e);
    } finally {
      borrowed.increment();
      waitedNanos.add(System.nanoTime() - start);
    }
  }

  public String name() {
    return name;
  }

  public int size() {
    return size;
  }

  public int inUse() {
    return inUse.get();
  }

  /** How often a connection has been asked for. */
  public long borrowed() {
    return borrowed.sum();
  }

  /** The time spent waiting for connections, in all. */
  public Duration waited() {
    return Duration.ofNanos(waitedNanos.sum());
  }

  private static String rootMessage(Throwable error) {
    Throwable cause = error.getCause();
    return cause == null ? SqlError.messageOf(error) : rootMessage(cause);
  }
}
