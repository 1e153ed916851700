package dev.berth.lease;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A table's lease. It changes only by compare-and-set statements, never through its fields. Times
 * are epoch milliseconds on the database's clock.
 */
@Entity(name = "Lease")
@Table(name = "berth_lease")
public class LeaseEntity {
  @Id private String name = "";

  private @Nullable String owner;

  private long token;

  @Column(name = "expires_at")
  private long expiresAt;

  /** Whether the owner holds a presence lock, so that a missing lock shows that it has crashed. */
  private boolean watched;

  @Column(name = "next_owner")
  private @Nullable String nextOwner;

  @Column(name = "next_since")
  private long nextSince;

  @Column(name = "next_until")
  private long nextUntil;

  protected LeaseEntity() {}

  /** A lease that nobody has held yet. */
  LeaseEntity(String name) {
    this.name = name;
  }

  long token() {
    return token;
  }

  boolean watched() {
    return watched;
  }

  /** The last grant, unless it was released. It may have expired. */
  @Nullable Holder holder() {
    return owner == null
        ? null
        : new Holder(new Grant(name, owner, token), Instant.ofEpochMilli(expiresAt));
  }

  boolean expiredAt(long now) {
    return expiresAt <= now;
  }

  /** Whether another node is still queueing, and has been since before the given time. */
  boolean promisedToAnother(String me, long since, long now) {
    return nextOwner != null && !nextOwner.equals(me) && nextUntil > now && nextSince < since;
  }

  /** Whether this node is next in line, and will be until the given time. */
  boolean promisedTo(String me, long until) {
    return me.equals(nextOwner) && nextUntil > until;
  }
}
