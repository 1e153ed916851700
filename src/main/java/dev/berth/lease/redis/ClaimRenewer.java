package dev.berth.lease.redis;

import dev.berth.lease.Grant;
import dev.berth.node.Daemons;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.ScheduledChore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Keeps this node's entries alive, so that those of a dead or frozen node lapse. It has threads of
 * its own, so that a hung member holds up neither the heartbeat nor another member.
 */
final class ClaimRenewer implements AutoCloseable {
  private static final Duration PERIOD = LuaScript.ENTRY_LIFE.dividedBy(3);
  private static final Log LOG = Log.of(ClaimRenewer.class);

  private final Map<Grant, RedisClaim> claims = new ConcurrentHashMap<>();
  private final BooleanSupplier present;
  private final Function<String, Duration> workLeft;
  private final ScheduledExecutorService threads;

  /**
   * Starts to check the members.
   *
   * @param present whether the database knows that this node lives; if not, its leases are free
   */
  ClaimRenewer(
      List<RedisShard> members, BooleanSupplier present, Function<String, Duration> workLeft) {
    this.present = present;
    this.workLeft = workLeft;
    threads =
        new ScheduledThreadPoolExecutor(
            members.size() + 1,
            work -> Daemons.thread("berth-redis", work),
            new ThreadPoolExecutor.DiscardPolicy());
    for (RedisShard member : members) {
      var unused =
          new ScheduledChore(
              threads, PERIOD, () -> renewAll(member), e -> LOG.error("A Redis check failed", e));
    }
  }

  void add(Grant grant, RedisClaim claim) {
    claims.put(grant, claim);
    claim.keep(Duration.ZERO);
  }

  void renewed(Grant grant, Deadline term) {
    Optional.ofNullable(claims.get(grant)).ifPresent(claim -> claim.renewed(term));
  }

  void drop(Grant grant) {
    Optional.ofNullable(claims.remove(grant)).ifPresent(RedisClaim::drop);
  }

  /** For callers that must not wait for Redis. */
  void dropSoon(Grant grant) {
    Optional.ofNullable(claims.remove(grant)).ifPresent(claim -> threads.execute(claim::drop));
  }

  @Override
  public void close() {
    // Not shutdownNow: the drops of a stop's last moment may still get through.
    threads.shutdown();
  }

  private void renewAll(RedisShard member) {
    member.check();
    claims.forEach(
        (grant, claim) -> {
          if (claim.member().equals(member) && present.getAsBoolean()) {
            claim.keep(workLeft.apply(grant.name()));
          }
        });
  }
}
