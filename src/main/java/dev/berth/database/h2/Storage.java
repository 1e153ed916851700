package dev.berth.database.h2;

import dev.berth.database.LibertyConnections;
import dev.berth.database.Session;
import dev.berth.node.Daemons;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.File;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.FileStore;
import org.h2.store.fs.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The embedded database's file. One write that fails closes it, so transactions are stopped while
 * the disk still has room to roll them back. If it closes all the same, it is opened again.
 */
final class Storage {
  /** For the pages that H2 has yet to write, and for leases and records. */
  private static final long RESERVE = 32L << 20;

  private static final long POLL_MILLIS = 20;

  private final Map<Session, Future<?>> watches = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, work -> Daemons.thread("berth-disk", work));
  private volatile @Nullable Opened opened;

  /**
   * Each opening of the file. A pool may open it again while connections to the closed instance are
   * left. Using one of those makes H2 forget the new instance, which still has the file locked.
   */
  private final Set<Database> instances = ConcurrentHashMap.newKeySet();

  private record Opened(FileStore<?> file, File directory, long reserve) {
    boolean hasRoom(long bytes) {
      return directory.getUsableSpace() >= reserve + bytes;
    }
  }

  Storage() {
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(10, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
  }

  /** Finds the file behind a connection. A database in memory or in another process has none. */
  void attach(Connection connection) throws SQLException {
    if (LibertyConnections.unwrap(connection, JdbcConnection.class).getSession()
        instanceof SessionLocal session) {
      Database database = session.getDatabase();
      if (database.isPersistent() && instances.add(database)) {
        File directory = new File(FileUtils.unwrap(database.getDatabasePath())).getParentFile();
        if (directory != null && directory.isDirectory()) {
          long reserve = Math.min(RESERVE, directory.getTotalSpace() / 8);
          opened = new Opened(database.getStore().getMvStore().getFileStore(), directory, reserve);
        }
      }
    }
  }

  boolean hasClosed() {
    return instances.stream().anyMatch(database -> database.getStore().getMvStore().isClosed());
  }

  /**
   * Ends every instance and its connections, so that the next connection opens the file again. H2
   * still calls those of a closed instance valid, and the pools would lend them for ever.
   */
  void discard() {
    for (Database database : Set.copyOf(instances)) {
      instances.remove(database);
      database.shutdownImmediately();
      for (SessionLocal session : database.getSessions(false)) {
        end(session);
      }
    }
  }

  /** Throws unless the disk can take so many more bytes, and keep its reserve. */
  void requireRoom(long bytes) {
    Opened now = opened;
    if (now != null && !now.hasRoom(bytes)) {
      throw diskFull();
    }
  }

  /** Aborts the session's transaction, whatever it runs, before it has grown too large to end. */
  void watch(Session session) {
    unwatch(session);
    requireRoom(0);
    Opened now = opened;
    if (now != null) {
      long start = now.file().size();
      Runnable check =
          () -> {
            // A commit or a rollback writes every changed page once more.
            if (!now.hasRoom(Math.max(0, now.file().size() - start) * 3 / 2)) {
              abort(session);
            }
          };
      watches.put(
          session,
          timer.scheduleWithFixedDelay(check, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS));
    }
  }

  void unwatch(Session session) {
    watches.computeIfPresent(
        session,
        (same, watch) -> {
          watch.cancel(false);
          return null;
        });
  }

  private static void end(SessionLocal session) {
    session.cancel();
    session.lock();
    try {
      session.close();
    } catch (RuntimeException e) {
      // It cannot roll back, which opening the file will do, but it is closed all the same.
    } finally {
      session.unlock();
    }
  }

  /** Under the map's lock, so that no abort follows {@link #unwatch}. */
  private void abort(Session session) {
    watches.computeIfPresent(
        session,
        (same, watch) -> {
          session.abort(diskFull(), Runnable::run);
          return watch;
        });
  }

  private static Refusal diskFull() {
    return new Refusal(
            Code.OVERLOADED,
            "The embedded database's disk has no room for this load. Nothing was loaded. Free space"
                + " in the node's data directory, or send a smaller file.")
        .retryAfter(Duration.ofSeconds(10));
  }
}
