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

  /** What a connection's server side says of itself. */
  enum BackendState {
    /** Gone, or waiting for the client. */
    IDLE,
    /** On a processor, which is also the last thing that a frozen process said. */
    RUNNING,
    /** Waiting for a lock, a disk or a timer; or not telling. */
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

  /** Marks the transaction that the session has just begun, and bounds its waits for locks. */
  void lockTransaction(Session session, LockKey lockKey);

  /** Takes the mark off, after the transaction has ended. */
  default void unlockTransaction(Session session, LockKey lockKey) {}

  /** Ends the connections that carry a mark, and with them their transactions. */
  void terminateHolders(Session session, LockKey lockKey);

  Activity activity(Session session, LockKey lockKey);

  /** Whether a marked transaction is waiting for a lock that another one holds. */
  default boolean waitsForLock(Session session, LockKey lockKey) {
    return false;
  }
}
