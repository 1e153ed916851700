package dev.berth.load.queue;

/** How a turn left its database connection, which says how its leases can be given back. */
public enum ConnectionState {
  SOUND,
  /** Berth cut it, so the database may still be working on its transaction. */
  CUT,
  /** The database went away or fell silent. */
  LOST
}
