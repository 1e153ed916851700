package dev.berth.database;

import dev.berth.node.Log;
import dev.berth.node.NodeId;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.wire.Code;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The node's one connection outside the pools. It holds the lock that tells other nodes this one is
 * alive, and while it is down the pools lend nothing: so no lease is acquired without the lock, and
 * nothing runs before the migrations.
 */
public final class Presence {
  private static final Log LOG = Log.of(Presence.class);

  private final Dialect dialect;
  private final DatabaseSettings settings;
  private final NodeId node;
  private final Runnable migrations;
  private final ReentrantLock lock = new ReentrantLock();
  private final CompletableFuture<BadSetting> refused = new CompletableFuture<>();
  private volatile @Nullable Session session;
  private volatile @Nullable String schema;
  private volatile @Nullable Outage failure;
  private volatile boolean closed;

  private record Outage(String why, long at) {}

  Presence(Dialect dialect, DatabaseSettings settings, NodeId node, Runnable migrations) {
    this.dialect = dialect;
    this.settings = settings;
    this.node = node;
    this.migrations = migrations;
  }

  public boolean isUp() {
    return session != null;
  }

  /** Completes if the database turns out to be of a kind on which Berth must not run. */
  public CompletionStage<BadSetting> refused() {
    return refused;
  }

  /** Whether this node holds a lock whose loss tells other nodes that it has crashed. */
  public boolean holdsLock() {
    return settings.presence();
  }

  /** The connection's own schema, which holds Berth's tables. */
  public String schema() {
    if (schema == null) {
      require();
    }
    return Optional.ofNullable(schema).orElseThrow();
  }

  /** Returns if the database is up, or comes up within the connect timeout. */
  public void require() {
    if (session != null) {
      return;
    }
    long asked = System.nanoTime();
    if (!tryLock(settings.timeouts().connect().toMillis())) {
      throw DatabaseException.unavailable("it did not answer within db.connect.timeout", null);
    }
    try {
      // If an attempt to connect failed while this caller waited, it is not repeated.
      Outage last = failure;
      if (session == null && (last == null || last.at() - asked < 0)) {
        connect();
      }
      last = failure;
      if (session == null) {
        throw DatabaseException.unavailable(
            last == null ? "this node is stopping" : last.why(), null);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Checks the connection, lends it to the probe, and opens another if it is lost. */
  public void check(Consumer<Session> probe) {
    lock.lock();
    try {
      Session current = session;
      if (current != null) {
        try {
          dialect.ping(current);
          probe.accept(current);
          return;
        } catch (DatabaseException e) {
          if (!e.is(Code.DATABASE_UNAVAILABLE)) {
            throw e; // The database has answered, so the connection and its lock are sound.
          }
          session = null;
          current.close();
          down(e);
        }
      }
      connect();
    } finally {
      lock.unlock();
    }
  }

  void close() {
    closed = true;
    if (session == null) {
      return; // An attempt to connect may hold the lock for long, and will find the node closed.
    }
    lock.lock();
    try (Session last = session) {
      session = null;
      failure = null;
      if (last != null) {
        dialect.shutDown(last);
      }
    } finally {
      lock.unlock();
    }
  }

  private void connect() {
    if (closed) {
      return;
    }
    Session fresh = null;
    try {
      fresh = new Session(dialect.connectDirectly(), dialect, () -> {});
      int answerMillis = (int) settings.timeouts().validate().toMillis();
      fresh.run(connection -> dialect.prepare(connection, answerMillis));
      dialect.locks().checkReach(fresh);
      if (holdsLock()) {
        dialect.locks().lockNode(fresh, node.owner());
      }
      if (schema == null) {
        String own = dialect.catalog().ownSchema(fresh);
        migrations.run();
        schema = own;
      }
      if (closed) {
        fresh.close();
        return;
      }
      session = fresh;
      failure = null;
      LOG.info("Connected to the " + settings.kind() + " database as node " + node.owner());
    } catch (SQLException | RuntimeException e) {
      if (fresh != null) {
        fresh.close();
      }
      if (e instanceof BadSetting unfit) {
        refused.complete(unfit);
      }
      down(e);
    }
  }

  private void down(Exception cause) {
    String why = SqlError.messageOf(cause).strip();
    Outage last = failure;
    if (last == null || !last.why().equals(why)) {
      LOG.warn("The database is unavailable: " + why);
    }
    failure = new Outage(why, System.nanoTime());
  }

  private boolean tryLock(long millis) {
    try {
      return lock.tryLock(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
