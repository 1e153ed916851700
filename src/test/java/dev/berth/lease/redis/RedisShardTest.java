package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.node.Deadline;
import dev.berth.testing.Programs;
import dev.berth.testing.Redis;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.SetParams;

/** Which servers a node can use. */
class RedisShardTest {
  @Test
  void passwordIsNeededAndMayHoldAnyCharacter() {
    try (Redis redis = Redis.start("--requirepass", "a,b@c+d%")) {
      assertThat(isUsable(redis.url().replace("//", "//:a%2Cb@c+d%25@"))).isTrue();
      assertThat(isUsable(redis.url().replace("//", "//:wrong@"))).isFalse();
      assertThat(isUsable(redis.url())).isFalse();
    }
  }

  @Test
  void userNeedsOnlyBerthsKeysInItsOwnDatabase() {
    try (Redis redis = Redis.start()) {
      redis.call(r -> r.aclSetUser("loader", "on", ">secret", "~berth:*", "+@all", "-@dangerous"));

      assertThat(isUsable(redis.url().replace("//", "//loader:secret@") + "/3")).isTrue();

      assertThat(redis.<Set<String>>call(r -> r.keys("*"))).isEmpty();
    }
  }

  @Test
  void userWhoMayNotSubscribeGoesWithoutALifeline() {
    try (Redis redis = Redis.start();
        Shards shards = ShardsTest.shardsOf(redis.url().replace("//", "//loader:secret@"))) {
      redis.call(r -> r.aclSetUser("loader", "on", ">secret", "~berth:*", "+@all", "-@pubsub"));
      RedisShard member = shards.members().get(0);

      member.check();

      assertThat(member.isUp()).isTrue();
      assertThat(member.ticket("node/1")).isEqualTo("node/1");
    }
  }

  @Test
  void lifelineLastsFromCheckToCheckAndComesBackAfterARestart() {
    try (Redis redis = Redis.start();
        Shards shards = ShardsTest.shardsOf(redis.url())) {
      RedisShard member = shards.members().get(0);
      member.check();
      String subscriber = redis.call(r -> r.clientList(ClientType.PUBSUB)).split(" ", 2)[0];
      member.check();
      assertThat(redis.<String>call(r -> r.clientList(ClientType.PUBSUB)))
          .startsWith(subscriber)
          .contains("id=");

      redis.restart();
      IntStream.range(0, 3).forEach(i -> member.check());

      assertThat(redis.<List<String>>call(Jedis::pubsubChannels)).hasSize(1);
    }
  }

  @Test
  void serverThatTakesNoWritesIsDown() {
    try (Redis redis = Redis.start("--maxmemory", "1")) {
      assertThat(isUsable(redis.url())).isFalse();
    }
  }

  @Test
  void certificateMustBeTrustedAndNameTheHost() {
    TlsIdentity identity = new TlsIdentity();
    int port = Programs.freePort();
    try (Redis unused = identity.startRedis(port, "secret")) {
      assertThat(isUsable("rediss://:secret@localhost:" + port)).isFalse();

      identity.trust().forEach(System::setProperty);

      assertThat(isUsable("rediss://:secret@localhost:" + port)).isTrue();
      assertThat(isUsable("rediss://:secret@127.0.0.1:" + port)).isFalse();
    } finally {
      identity.trust().keySet().forEach(System::clearProperty);
    }
  }

  @Test
  void memberIsTakenBackOnlyOnceItsOldEntriesHaveLapsed() {
    try (Redis redis = Redis.start("--maxmemory", "1");
        Shards shards = ShardsTest.shardsOf(redis.url())) {
      RedisShard member = shards.members().get(0);
      member.check();
      await().until(Deadline.after(LuaScript.ENTRY_LIFE)::passed);
      redis.call(r -> r.configSet("maxmemory", "0"));
      redis.call(r -> r.set("stale", "", new SetParams().px(LuaScript.ENTRY_LIFE.toMillis() - 10)));

      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                member.check();
                return member.isUp();
              });

      assertThat(redis.<String>call(r -> r.get("stale"))).isNull();
    }
  }

  private static boolean isUsable(String url) {
    try (Shards shards = ShardsTest.shardsOf(url)) {
      RedisShard member = shards.members().get(0);
      member.check();
      return member.isUp();
    }
  }
}
