package dev.berth.lease.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.MariaDb;
import dev.berth.testing.Postgres;
import dev.berth.testing.Redis;
import dev.berth.testing.TestDatabase;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The name under which a cluster keeps its entries in Redis, on every database. */
class ClusterIdentityTest {
  @ParameterizedTest
  @ValueSource(strings = {"h2", "mysql", "postgresql"})
  void belongsToTheDatabaseAndNotToTheNode(String kind) {
    TestDatabase database = newDatabase(kind);
    try (Redis redis = Redis.start()) {
      String first = identityAfterALoad(database, redis);

      assertThat(identityAfterALoad(database, redis)).isEqualTo(first);
      assertThat(identityAfterALoad(newDatabase(kind), redis)).isNotEqualTo(first);
      assertThat(database.count("t")).isEqualTo(2);
    }
  }

  private static String identityAfterALoad(TestDatabase database, Redis redis) {
    try (InProcessNode node =
        new InProcessNode(database, Map.of("BERTH_LEASE_REDIS", redis.url()))) {
      node.load("t", "", "id\n1\n");
      return node.engine.database.identity();
    }
  }

  private static TestDatabase newDatabase(String kind) {
    return switch (kind) {
      case "h2" -> TestDatabase.h2();
      case "mysql" -> MariaDb.shared().newDatabase();
      default -> Postgres.shared().newDatabase();
    };
  }
}
