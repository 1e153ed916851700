package dev.berth.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;

/** One of the server's datasources, lending {@link Session}s. */
public final class Pool {
  private final String name;
  private final Connections connections;
  private final Runnable gate;
  private final int size;
  private final AtomicInteger inUse = new AtomicInteger();
  private final LongAdder borrowed = new LongAdder();
  private final LongAdder waitedNanos = new LongAdder();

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

  private Connection connection() {
    gate.run();
    long start = System.nanoTime();
    try {
      return connections.open();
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
    return cause == null ? Fault.messageOf(error) : rootMessage(cause);
  }
}
