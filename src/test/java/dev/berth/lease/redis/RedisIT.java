package dev.berth.lease.redis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.Redis;
import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Two real nodes behind a Redis that wants TLS and a password. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RedisIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String PASSWORD = "open-sesame";
  private static final String FILE = Csv.rows(1, 1);

  /** A statement in PostgreSQL's log, with the lines that continue it. */
  private static final Pattern STATEMENT =
      Pattern.compile("LOG:  (?:statement|execute [^:]*): (.*(?:\n\t.*)*)");

  private final int port = Programs.freePort();
  private final TlsIdentity identity = new TlsIdentity();
  @AutoClose private final Redis redis = identity.startRedis(port, PASSWORD);
  @AutoClose private final Postgres postgres = Postgres.start("log_statement=all");
  private final TestDatabase database = postgres.newDatabase();
  @AutoClose private final NodeProcess holder = node();
  @AutoClose private final NodeProcess other = node();

  @BeforeAll
  void start() {
    NodeProcess.startAll(holder, other);
    for (NodeProcess node : List.of(holder, other)) {
      node.api().post("t", FILE).load();
      awaitMetric(node, 1);
    }
  }

  @Test
  @Order(1)
  void hundredRefusalsSendTheDatabaseNoStatement() throws SQLException {
    CompletableFuture<Api.Answer> blocked;
    try (Connection unused = database.hold("lock table t")) {
      blocked = occupyTable();
      Set<String> chores = new HashSet<>();

      // A rare chore may fall into one round. What refusals send would be in every round.
      await()
          .atMost(PATIENCE.multipliedBy(2))
          .untilAsserted(
              () -> {
                chores.addAll(statementsDuring(RedisIT::askNothing));
                assertThat(statementsDuring(this::beRefused)).isSubsetOf(chores);
              });

      Set<String> ofALoad = statementsDuring(() -> other.api().post("free", FILE).load());
      ofALoad.removeAll(chores);
      assertThat(ofALoad).anyMatch(sql -> sql.contains("berth_lease"));
    }
    assertThat(blocked.join().load().rowsLoaded()).isOne();
  }

  @Test
  @Order(2)
  void outageShowsInTheLogAndTheMetricsAndCostsNoLoad() {
    redis.close();
    awaitMetric(other, 0);
    assertThat(other.api().post("t", FILE).status()).isEqualTo(200);

    redis.restart();
    awaitMetric(other, 1);
    awaitMetric(holder, 1);

    assertThat(other.log())
        .containsSubsequence(
            "Redis localhost:" + port + " is unavailable",
            "Redis localhost:" + port + " answers again")
        .doesNotContain(PASSWORD);
    assertThat(other.api().get("metrics").body() + other.api().get("v1/node").body())
        .doesNotContain(PASSWORD);
  }

  @Test
  @Order(3)
  void killedHolderFreesItsTable() throws SQLException {
    long rows = database.count("t");
    try (Connection unused = database.hold("lock table t")) {
      CompletableFuture<Api.Answer> doomed = occupyTable();
      holder.kill();
      assertThat(doomed).failsWithin(PATIENCE);
    }

    assertThat(other.api().post("t?lock_wait=4", FILE).status()).isEqualTo(200);
    assertThat(database.count("t")).isEqualTo(rows + 1);
  }

  private NodeProcess node() {
    String trust =
        identity.trust().entrySet().stream().map(entry -> " -D" + entry).collect(joining());
    return new NodeProcess(database)
        .with("JVM_ARGS", "-Xmx256m -XX:TieredStopAtLevel=1" + trust)
        .with("BERTH_LEASE_REDIS", "rediss://:" + PASSWORD + "@localhost:" + port)
        .with("BERTH_LEASE_REDIS_TIMEOUT", "10s");
  }

  /** Starts a load that has its lease and then waits for the caller's lock on the table. */
  private CompletableFuture<Api.Answer> occupyTable() {
    CompletableFuture<Api.Answer> load = holder.api().postMeanwhile("t", FILE);
    await()
        .atMost(PATIENCE)
        .until(() -> database.count("pg_locks where relation = 't'::regclass and not granted") > 0);
    return load;
  }

  private static void askNothing() {
    await().until(Deadline.after(Duration.ofSeconds(2))::passed);
  }

  /** Fifty times on each node. */
  private void beRefused() {
    IntStream.range(0, 100)
        .mapToObj(i -> (i % 2 == 0 ? other : holder).api().post("t", FILE))
        .forEach(
            answer -> {
              assertThat(answer.problem().code()).isEqualTo("RESOURCE_LOCKED");
              assertThat(Integer.parseInt(answer.header("Retry-After"))).isBetween(1, 30);
            });
  }

  private Set<String> statementsDuring(Runnable work) {
    int start = postgres.log().length();
    work.run();
    return STATEMENT
        .matcher(postgres.log().substring(start))
        .results()
        .map(statement -> statement.group(1))
        .collect(toCollection(HashSet::new));
  }

  private void awaitMetric(NodeProcess node, int up) {
    String line = "berth_redis_up\\{member=\"localhost:" + port + "\".*} " + up;
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(node.api().get("metrics").body()).containsPattern(line));
  }
}
