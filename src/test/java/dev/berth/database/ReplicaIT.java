package dev.berth.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A real node and a streaming replica. Pausing its replay shows which server has answered. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReplicaIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  @AutoClose private final Postgres primary = Postgres.start();
  @AutoClose private final Postgres replica = primary.startReplica();
  private final TestDatabase standby = replica.database("postgres");

  @AutoClose
  private final NodeProcess node =
      new NodeProcess(primary.database("postgres"))
          .with("BERTH_DB_REPLICA_URL", standby.settings().get("BERTH_DB_URL"))
          .with("BERTH_DB_CONNECT_TIMEOUT", TIMEOUT.toSeconds() + "s")
          .with("BERTH_DB_WAIT_TIMEOUT", TIMEOUT.toSeconds() + "s")
          .with("BERTH_DB_VALIDATE_TIMEOUT", TIMEOUT.toSeconds() + "s");

  private final Api api = node.api();

  @BeforeAll
  void start() {
    node.start();
  }

  @AfterEach
  void catchUp() {
    replica.resume();
    standby.run("select pg_wal_replay_resume()");
  }

  @Test
  void listsAndPreviewsComeFromTheReplicaAndAStatusFromThePrimary() {
    Load unseen = loadThatTheReplicaLacks("orders");
    api.post("newer", Csv.rows(1, 3)).load();

    assertThat(api.rows("orders")).hasSize(1);
    assertThat(api.history("table=orders")).hasSize(1);
    assertThat(api.get("v1/tables").body()).contains("orders").doesNotContain("newer");

    assertThat(api.status(unseen.id()).status()).isEqualTo(Status.SUCCEEDED);
    assertThat(api.post("orders", Csv.rows(2, 1), "Idempotency-Key", "k").load().replayed())
        .isTrue();
    assertThat(api.rows("newer")).as("a table that only the primary has").hasSize(3);
  }

  @Test
  void hungReplicaCostsABoundedWaitAndThenNoneUntilItIsBack() {
    loadThatTheReplicaLacks("trips");
    // Several connections in the pool, and then more callers than it has.
    previewsAtOnce("trips");
    replica.freeze();

    Deadline first = Deadline.after(TIMEOUT.multipliedBy(5));
    assertThat(previewsAtOnce("trips")).containsOnly(2);
    assertThat(first.passed()).as("waited %s", first.elapsed()).isFalse();

    Deadline later = Deadline.after(TIMEOUT.multipliedBy(3));
    for (int i = 0; i < 10; i++) {
      assertThat(api.history("table=trips")).hasSize(2);
    }
    assertThat(later.passed()).as("waited %s", later.elapsed()).isFalse();
    assertThat(api.get("health/ready").status()).isEqualTo(200);
    assertThat(showsReplicaUp()).isFalse();

    replica.resume();
    await().atMost(PATIENCE).until(() -> api.rows("trips").size() == 1);
    assertThat(node.log())
        .containsSubsequence("The replica is unavailable", "The replica answers again");
  }

  @Test
  void crashedReplicaIsNoticedBeforeAnyoneAsks() {
    api.post("events", Csv.rows(1, 1)).load();
    replica.crash();
    try {
      await().atMost(PATIENCE).until(() -> !showsReplicaUp());
      assertThat(api.rows("events")).hasSize(1);
    } finally {
      replica.launch();
    }
    await().atMost(PATIENCE).until(this::showsReplicaUp);
  }

  /** Leaves a table with one row on the replica and two on the primary. */
  private Load loadThatTheReplicaLacks(String table) {
    api.post(table, Csv.rows(1, 1)).load();
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> standby.count(table) == 1 && showsReplicaUp());
    standby.run("select pg_wal_replay_pause()");
    await()
        .atMost(PATIENCE)
        .until(() -> standby.value("select pg_get_wal_replay_pause_state()").equals("paused"));
    return api.post(table, Csv.rows(2, 1), "Idempotency-Key", "k").load();
  }

  /** How many rows each of a dozen previews shows. */
  private List<Integer> previewsAtOnce(String table) {
    List<CompletableFuture<Api.Answer>> answers =
        Stream.generate(
                () -> api.send("GET", "v1/tables/" + table + "/rows", BodyPublishers.noBody()))
            .limit(12)
            .toList();
    return answers.stream()
        .map(answer -> answer.join().as(TableInfo.Rows.class).rows().size())
        .toList();
  }

  private boolean showsReplicaUp() {
    return api.get("metrics").body().lines().anyMatch(l -> l.matches("berth_replica_up.* 1(.0)?"));
  }
}
