package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.lease.LeaseStore;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class RedisLeaseStoreTest extends RedisStoreContract {
  RedisLeaseStoreTest() {
    super(1);
  }

  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }

  @Test
  void onlyItsOwnTicketKeepsOrDropsAnEntry() {
    try (Shards shards = shards()) {
      LeaseKeys slot = new LeaseKeys(shards.memberFor(name), "cluster", name);
      assertThat(slot.run(LuaScript.TAKE, "node/12", "node")).isEmpty();

      slot.run(LuaScript.KEEP, "node/1", "node/1 earlier", "1000");
      slot.run(LuaScript.DROP, "node/1");
      assertThat(slot.run(LuaScript.GET)).contains("node/12");

      slot.run(LuaScript.DROP, "node/12");
      assertThat(slot.run(LuaScript.GET)).isEmpty();
    }
  }

  @Test
  void entryFromASnapshotOfAFasterClockRefusesNothing() {
    String key = "berth:" + first.engine.database.identity() + ":lease:" + name;
    servers
        .get(0)
        .call(redis -> redis.eval("redis.call('set', KEYS[1], 'a/1', 'EX', 3600)", 1, key));

    assertThat(b.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Granted.class);
    assertThat(servers.get(0).<String>call(redis -> redis.get(key))).isNotEqualTo("a/1");
  }
}
