package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.node.Deadline;
import dev.berth.testing.Csv;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.Redis;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Whole loads while Redis misbehaves. It may cost them time, and nothing else. */
class RedisFaultsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final Redis redis = Redis.start();
  private final TestDatabase database = Postgres.shared().newDatabase();
  private final List<InProcessNode> nodes = new ArrayList<>();
  private final AtomicInteger loaded = new AtomicInteger();

  @AfterEach
  void stop() {
    try (redis) {
      nodes.forEach(InProcessNode::close);
    }
  }

  @Test
  void nodeStartsWithoutItsRedisAndUsesItOnceItIsThere() {
    redis.close();
    InProcessNode node = node(redis.url(), TIMEOUT);

    load(node, "");
    assertThat(member(node).isUp()).isFalse();

    redis.restart();
    await().atMost(PATIENCE).until(member(node)::isUp);
    assertThat(node.engine.leases.acquire("public.t", null)).isPresent();
    assertThat(node.engine.leases.knownBusy("public.t")).isPresent();
  }

  @Test
  void hungRedisCostsOneWaitAndLeavesNothingInTheWay() {
    InProcessNode node = node(redis.url(), TIMEOUT);
    load(node, "");
    redis.freeze();

    assertThat(timed(() -> load(node, ""))).isLessThan(TIMEOUT.multipliedBy(5));
    assertThat(timed(() -> IntStream.range(0, 10).forEach(i -> load(node, ""))))
        .isLessThan(TIMEOUT.multipliedBy(5));

    redis.resume();
    loadUntilRedisIsBack(node);
  }

  @Test
  void heartbeatNeverWaitsForRedis() {
    Duration timeout = Duration.ofSeconds(30);
    InProcessNode node = node(redis.url(), timeout);
    Leases leases = node.engine.leases;
    HeldLease kept = leases.acquire("public.kept", null).orElseThrow();
    HeldLease lost = leases.acquire("public.lost", null).orElseThrow();
    HeldLease stray = leases.acquire("public.stray", null).orElseThrow();
    database.run("update berth_lease set expires_at = 0 where name = 'public.lost'");
    node.leaseDuration.set(Duration.ofHours(1));
    redis.freeze();
    leases.revokeLater(stray);

    assertThat(timed(leases::heartbeat)).isLessThan(timeout.dividedBy(2));

    assertThat(lost.hasEnded()).isTrue();
    assertThat(kept.hasEnded()).isFalse();
    assertThat(leases.live()).extracting(holder -> holder.grant()).containsExactly(kept.grant());
  }

  @Test
  void releasedLeaseThatReturnsWithASnapshotRefusesNoLoad() {
    InProcessNode node = node(redis.url(), TIMEOUT);
    load(node, "");
    HeldLease lease = node.engine.leases.acquire("public.t", null).orElseThrow();
    redis.call(Jedis::save);
    node.engine.leases.release(lease);

    redis.restart();

    loadUntilRedisIsBack(node);
  }

  @Test
  void memberThatIsDownLeavesTheOthersInUse() {
    try (Redis other = Redis.start()) {
      InProcessNode node = node(redis.url() + "," + other.url(), TIMEOUT);
      redis.close();

      for (int i = 0; i < 20; i++) {
        String name = "public.t" + i;
        assertThat(node.engine.leases.acquire(name, null)).isPresent();
        assertThat(node.engine.leases.knownBusy(name).isPresent())
            .isEqualTo(other.url().endsWith(node.engine.redis.memberFor(name).name()));
      }
    }
  }

  @Test
  void nodesWithDifferentSettingsLoadEveryFileOnceThroughFlushesAndRestarts() {
    try (Redis other = Redis.start()) {
      Stream.of(redis.url(), redis.url(), other.url(), "").forEach(urls -> node(urls, TIMEOUT));
      load(nodes.get(0), "");
      AtomicBoolean done = new AtomicBoolean();
      List<CompletableFuture<Void>> senders = nodes.stream().map(n -> sendUntil(done, n)).toList();

      for (Runnable fault : List.<Runnable>of(redis::flushAll, redis::restart, other::close)) {
        awaitMoreLoads();
        fault.run();
      }
      awaitMoreLoads();
      done.set(true);

      senders.forEach(CompletableFuture::join);
      assertThat(database.rows("select count(*), count(distinct id) from t"))
          .containsExactly(List.of(loaded.toString(), loaded.toString()));
    }
  }

  @Test
  void waiterGetsItsTurnAgainstANodeWhoseQueueNeverEmpties() {
    InProcessNode busy = node(redis.url(), TIMEOUT);
    InProcessNode patient = node(redis.url(), TIMEOUT);
    load(busy, "");
    AtomicBoolean done = new AtomicBoolean();
    List<CompletableFuture<Void>> senders =
        Stream.generate(() -> sendUntil(done, busy)).limit(6).toList();
    awaitMoreLoads();

    try {
      IntStream.range(0, 10).forEach(i -> load(patient, "lock_wait=10"));
    } finally {
      done.set(true);
    }

    senders.forEach(CompletableFuture::join);
    assertThat(database.count("t")).isEqualTo(loaded.get());
  }

  private InProcessNode node(String urls, Duration timeout) {
    InProcessNode node =
        new InProcessNode(
            database,
            Map.of(
                "BERTH_LEASE_REDIS", urls, "BERTH_LEASE_REDIS_TIMEOUT", timeout.toSeconds() + "s"));
    nodes.add(node);
    return node;
  }

  private void load(InProcessNode node, String query) {
    String file = Csv.rows(loaded.incrementAndGet(), 1);
    assertThat(node.load("t", query, file).rowsLoaded()).isOne();
  }

  /** These loads do not wait, so a stale entry would refuse one. */
  private void loadUntilRedisIsBack(InProcessNode node) {
    await()
        .atMost(PATIENCE)
        .until(
            () -> {
              load(node, "");
              return member(node).isUp();
            });
    load(node, "");
  }

  private CompletableFuture<Void> sendUntil(AtomicBoolean done, InProcessNode node) {
    return CompletableFuture.runAsync(
        () -> {
          while (!done.get()) {
            load(node, "lock_wait=60");
          }
        },
        node.engine.workers);
  }

  private void awaitMoreLoads() {
    int wanted = loaded.get() + 20;
    await().atMost(PATIENCE).until(() -> loaded.get() >= wanted);
  }

  private static RedisShard member(InProcessNode node) {
    return node.engine.redis.members().get(0);
  }

  private static Duration timed(Runnable work) {
    Deadline clock = Deadline.after(PATIENCE);
    work.run();
    return clock.elapsed();
  }
}
