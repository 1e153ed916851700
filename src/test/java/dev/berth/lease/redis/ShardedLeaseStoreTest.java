package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.lease.Grant;
import dev.berth.testing.Postgres;
import dev.berth.testing.Redis;
import dev.berth.testing.TestDatabase;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ShardedLeaseStoreTest extends RedisStoreContract {
  ShardedLeaseStoreTest() {
    super(3);
  }

  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }

  @Test
  void eachNameLivesOnOneMemberAndEveryMemberHasSome() {
    Set<Redis> used = new HashSet<>();
    for (int i = 0; i < 60; i++) {
      Grant grant = granted(a, name + i, LONG);
      assertThat(serversWith(grant)).hasSize(1);
      used.addAll(serversWith(grant));

      a.release(grant);
      assertThat(serversWith(grant)).isEmpty();
    }

    assertThat(used).hasSameElementsAs(servers);
  }

  private List<Redis> serversWith(Grant grant) {
    return servers.stream()
        .filter(server -> !server.call(redis -> redis.keys("*:" + grant.name())).isEmpty())
        .toList();
  }
}
