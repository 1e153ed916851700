package dev.berth.lease.redis;

import dev.berth.database.Database;
import dev.berth.lease.Grant;
import dev.berth.lease.Holder;
import dev.berth.lease.LeaseStore;
import dev.berth.node.Deadline;
import dev.berth.node.NodeId;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns contenders away in Redis before they reach the store that decides. Redis can refuse but
 * never grant, and where it is silent the deciding store is asked as if there were none.
 *
 * <p>The heartbeat's calls, {@link #renew} and {@link #endTransaction} with any {@link #release}
 * after it, never wait for Redis.
 */
public final class RedisLeaseStore implements LeaseStore {
  private final LeaseStore decider;
  private final Shards shards;
  private final Database database;
  private final String owner;
  private final ClaimRenewer claims;
  private final AtomicLong attempts = new AtomicLong();

  /** Names for which this node may also be queued in the deciding store. */
  private final Set<String> queuedBehind = ConcurrentHashMap.newKeySet();

  /**
   * Takes over {@code decider} and {@code shards}, and closes them.
   *
   * @param workLeft how long the work under a lease of this node will still take
   */
  public RedisLeaseStore(
      LeaseStore decider,
      Shards shards,
      Database database,
      NodeId node,
      Function<String, Duration> workLeft) {
    this.decider = decider;
    this.shards = shards;
    this.database = database;
    this.owner = node.owner();
    this.claims = new ClaimRenewer(shards.members(), database.presence()::isUp, workLeft);
  }

  @Override
  public Acquisition acquire(String name, Duration duration, @Nullable Duration waited) {
    LeaseKeys slot = slot(name);
    String ticket = slot.member().ticket(owner + "/" + attempts.incrementAndGet());
    Optional<String> inTheWay =
        waited == null
            ? slot.run(LuaScript.TAKE, ticket, owner)
            : slot.run(LuaScript.TAKE, ticket, owner, Long.toString(waited.toMillis()));
    if (inTheWay.isPresent()) {
      return new Refused(LeaseValue.read(name, inTheWay.get()).map(Busy::holder).orElse(null));
    }
    Deadline term = Deadline.after(duration);
    Acquisition answer = null;
    try {
      answer = decider.acquire(name, duration, waited);
      return answer;
    } finally {
      if (answer instanceof Granted granted) {
        queuedBehind.remove(name);
        claims.add(granted.grant(), new RedisClaim(slot, ticket, granted.grant(), term));
      } else {
        if (waited != null) {
          queuedBehind.add(name);
        }
        slot.run(LuaScript.DROP, ticket);
      }
    }
  }

  @Override
  public void withdraw(String name) {
    slot(name).run(LuaScript.WITHDRAW, owner);
    if (queuedBehind.remove(name)) {
      decider.withdraw(name);
    }
  }

  @Override
  public Renewal renew(Collection<Grant> grants, Duration duration) {
    Deadline term = Deadline.after(duration);
    Renewal renewal = decider.renew(grants, duration);
    renewal.lost().forEach(claims::dropSoon);
    grants.stream().filter(renewal::extended).forEach(grant -> claims.renewed(grant, term));
    return renewal;
  }

  @Override
  public boolean release(Grant grant) {
    try {
      return decider.release(grant);
    } finally {
      // Last, so that the next in line finds the lease free.
      claims.drop(grant);
    }
  }

  @Override
  public void endTransaction(Grant grant) {
    // First, since no release follows if the database fails now.
    claims.dropSoon(grant);
    decider.endTransaction(grant);
  }

  @Override
  public Optional<Holder> holder(String name) {
    return decider.holder(name);
  }

  @Override
  public Optional<Busy> knownBusy(String name) {
    return slot(name).run(LuaScript.GET).flatMap(entry -> LeaseValue.read(name, entry));
  }

  @Override
  public List<Holder> live() {
    return decider.live();
  }

  @Override
  public void close() {
    try (decider;
        shards) {
      claims.close();
    }
  }

  private LeaseKeys slot(String name) {
    return new LeaseKeys(shards.memberFor(name), database.identity(), name);
  }
}
