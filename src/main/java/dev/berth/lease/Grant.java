package dev.berth.lease;

import dev.berth.database.Mark;

/** One grant of a lease. The fencing token is larger than that of any earlier grant of the name. */
public record Grant(String name, String owner, long token) {

  /** The lock by which a successor finds this holder's transaction. */
  public Mark mark() {
    return Mark.ofLease(name, owner, token);
  }
}
