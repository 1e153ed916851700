package dev.berth.database;

/**
 * Locks that vanish with their connection. They show which nodes are alive, and they find the
 * transaction of a lease's holder without a stored process id, which the database may reuse.
 */
public interface Locks {

  /**
   * What the database is doing for a transaction.
   *
   * @param progress a count that grows as it takes in rows; 0 where unknown
   */
  record Activity(BackendState state, long progress) {}

  /** The state that the database reports for a connection. */
  enum BackendState {
    /** Gone, or waiting for the client. */
    IDLE,
    /** Executing. A backend that froze while executing still shows this. */
    RUNNING,
    /** Waiting for a lock, a disk or a timer; or unknown. */
    WAITING
  }

  /**
   * Checks that a lock taken here holds for every client of the database.
   *
   * @throws dev.berth.node.settings.BadSetting if it would not
   */
  default void checkReach(Session session) {}

  /** Takes the node's lock, for as long as the session's connection lives. */
  void lockNode(Session session, String owner);

  boolean isPresent(Session session, String owner);

  /** Takes the key's lock in the transaction that has just begun, and sets its lock timeout. */
  void lockTransaction(Session session, LockKey lockKey);

  /** Releases that lock after the transaction, where the database does not do so itself. */
  default void unlockTransaction(Session session, LockKey lockKey) {}

  /** Ends the connections that hold the key's lock, and with them their transactions. */
  void terminateHolders(Session session, LockKey lockKey);

  Activity activity(Session session, LockKey lockKey);

  /**
   * Whether the transaction that holds the key's lock is waiting for a lock that another one holds.
   */
  default boolean waitsForLock(Session session, LockKey lockKey) {
    return false;
  }
}
