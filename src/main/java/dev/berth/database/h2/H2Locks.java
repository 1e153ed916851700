package dev.berth.database.h2;

import dev.berth.database.LockKey;
import dev.berth.database.Locks;
import dev.berth.database.Session;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** {@link Locks} in memory: the database is in this process, so any other owner is dead. */
final class H2Locks implements Locks {
  private final Set<String> present = ConcurrentHashMap.newKeySet();
  private final Map<LockKey, Integer> sessions = new ConcurrentHashMap<>();
  private final Duration lockTimeout;
  private final Storage storage;

  H2Locks(Duration lockTimeout, Storage storage) {
    this.storage = storage;
    this.lockTimeout = lockTimeout;
  }

  @Override
  public void lockNode(Session session, String owner) {
    // The database may have been opened again, and then gives the same ids to other sessions.
    sessions.clear();
    present.add(owner);
  }

  @Override
  public boolean isPresent(Session session, String owner) {
    return present.contains(owner);
  }

  @Override
  public void lockTransaction(Session session, LockKey lockKey) {
    session.execute("set lock_timeout " + lockTimeout.toMillis());
    sessions.put(lockKey, session.one("select session_id()", row -> row.getInt(1)));
    storage.watch(session);
  }

  @Override
  public void unlockTransaction(Session session, LockKey lockKey) {
    storage.unwatch(session);
    sessions.remove(lockKey);
  }

  @Override
  public void terminateHolders(Session session, LockKey lockKey) {
    Integer id = sessions.remove(lockKey);
    if (id != null) {
      session.exists("select abort_session(?)", id);
    }
  }

  /** An embedded database cannot fall silent while its process runs. */
  @Override
  public Activity activity(Session session, LockKey lockKey) {
    return new Activity(BackendState.WAITING, 0);
  }
}
