package dev.berth.lease;

import dev.berth.database.LockKey;

/** One grant of a lease. The fencing token is larger than that of any earlier grant of the name. */
public record Grant(String name, String owner, long token) {

  /** The lock by which a successor finds this holder's transaction. */
  public LockKey lockKey() {
    return LockKey.ofLease(name, owner, token);
  }
}
