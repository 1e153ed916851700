package dev.berth.lease.redis;

import dev.berth.lease.Grant;
import dev.berth.lease.Holder;
import dev.berth.lease.LeaseStore.Busy;
import dev.berth.node.Deadline;
import java.time.Duration;
import java.time.Instant;

/** The entry that stands in Redis for a lease that this node holds. It never outlasts the lease. */
final class RedisClaim {
  private final LeaseKeys slot;
  private final String ticket;
  private final Grant grant;
  private volatile Deadline term;
  private boolean dropped;

  /** {@code term} began before the database was asked, so it ends before the lease does. */
  RedisClaim(LeaseKeys slot, String ticket, Grant grant, Deadline term) {
    this.slot = slot;
    this.ticket = ticket;
    this.grant = grant;
    this.term = term;
  }

  RedisShard member() {
    return slot.member();
  }

  void renewed(Deadline term) {
    this.term = term;
  }

  /** Synchronized with {@link #drop}, or it could put back an entry that was just removed. */
  synchronized void keep(Duration workLeft) {
    long millis = term.remaining().toMillis();
    if (!dropped && millis > 0) {
      Busy busy = new Busy(new Holder(grant, Instant.now().plusMillis(millis)), workLeft);
      slot.run(LuaScript.KEEP, ticket, LeaseValue.write(ticket, busy), Long.toString(millis));
    }
  }

  synchronized void drop() {
    dropped = true;
    slot.run(LuaScript.DROP, ticket);
  }
}
