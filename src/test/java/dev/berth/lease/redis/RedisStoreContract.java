package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.Grant;
import dev.berth.lease.LeaseStore;
import dev.berth.lease.LeaseStoreContract;
import dev.berth.node.Deadline;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.Redis;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The lease contract behind real Redis servers, and what they add to it. */
abstract class RedisStoreContract extends LeaseStoreContract {
  private static final Duration WORK_LEFT = Duration.ofSeconds(7);

  private final int size;
  protected List<Redis> servers;

  RedisStoreContract(int size) {
    this.size = size;
  }

  @Override
  protected LeaseStore storeOf(InProcessNode node) {
    if (servers == null) {
      servers = Stream.generate(() -> closeLater(Redis.start())).limit(size).toList();
    }
    return new RedisLeaseStore(
        super.storeOf(node), shards(), node.engine.database, node.engine.node, name -> WORK_LEFT);
  }

  protected Shards shards() {
    return ShardsTest.shardsOf(servers.stream().map(Redis::url).toArray(String[]::new));
  }

  @Test
  void refusingAndWaitingBorrowNoConnection() {
    Grant grant = granted(b, name, LONG);
    a.knownBusy(name);
    long before = first.engine.database.control().borrowed();

    for (int i = 0; i < 50; i++) {
      assertThat(a.knownBusy(name).orElseThrow().holder().grant()).isEqualTo(grant);
      assertThat(a.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Refused.class);
      assertThat(a.acquire(name, LONG, Duration.ofMillis(i)))
          .isInstanceOf(LeaseStore.Refused.class);
    }
    a.withdraw(name);

    assertThat(first.engine.database.control().borrowed()).isEqualTo(before);
    b.release(grant);
    granted(b, name, LONG);
  }

  @Test
  void entryIsKeptAliveWithItsHoldersEstimate() {
    granted(a, name, LONG);
    Deadline firstEntry = Deadline.after(LuaScript.ENTRY_LIFE);

    await().atMost(PATIENCE).until(() -> firstEntry.passed() && b.knownBusy(name).isPresent());

    assertThat(b.knownBusy(name).orElseThrow().remaining()).isEqualTo(WORK_LEFT);
  }

  @Test
  void flushFreesNothingAndTheEntryComesBack() {
    Grant grant = granted(a, name, LONG);

    servers.forEach(Redis::flushAll);

    assertThat(b.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Refused.class);
    assertThat(a.renew(List.of(grant), LONG).lost()).isEmpty();
    await().atMost(PATIENCE).until(() -> b.knownBusy(name).isPresent());
  }

  @Test
  void entryGoesWithALeaseThatTheDatabaseTookAway() {
    Grant grant = granted(a, name, LONG);
    database.run("update berth_lease set expires_at = 0 where name = '" + name + "'");

    assertThat(a.renew(List.of(grant), LONG).lost()).containsExactly(grant);

    assertThat(eventuallyGranted(b).token()).isEqualTo(2);
  }

  @Test
  void entryGoesWithALeaseThatIsGivenUpButNeverReleased() {
    a.endTransaction(granted(a, name, LONG));

    await().atMost(PATIENCE).until(() -> b.knownBusy(name).isEmpty());
  }

  @Test
  void entryGoesWhenItsNodeLosesTheDatabase() {
    try (InProcessNode cutOff = new InProcessNode(database);
        LeaseStore store = storeOf(cutOff)) {
      granted(store, name, LONG);

      cutOff.engine.database.close();

      assertThat(eventuallyGranted(b).token()).isEqualTo(2);
    }
  }

  @Test
  void deadNodesEntryIsVoidBeforeItLapses() {
    Shards shards = shards();
    RedisShard member = shards.memberFor(name);
    member.check();
    LeaseKeys others = new LeaseKeys(closeLater(shards()).memberFor(name), "cluster", name);
    String ticket = member.ticket("doomed/1");
    // Written anew for each look, so that it never lapses.
    Callable<Boolean> stands =
        () -> {
          others.run(LuaScript.KEEP, ticket, ticket, "60000");
          return others.run(LuaScript.GET).isPresent();
        };
    await().atMost(PATIENCE).until(stands);

    shards.close();

    await().atMost(PATIENCE).until(() -> !stands.call());
  }

  @Test
  void clusterOnAnotherDatabaseHasNamesOfItsOwn() {
    granted(a, name, LONG);

    try (InProcessNode stranger = new InProcessNode(newDatabase());
        LeaseStore store = storeOf(stranger)) {
      assertThat(store.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Granted.class);
    }
  }
}
