package dev.berth.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.Api;
import dev.berth.testing.Api.Answer;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The WAR as it is built, under {@code /berth} on a plain Liberty server, through HTTP. */
@ArquillianTest
class SharedServerIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Api server = SharedServer.api("");
  private final Api api = SharedServer.api("berth/");
  private final TestDatabase database = SharedServer.database();

  @Deployment(testable = false)
  static WebArchive berth() {
    return SharedServer.berthWar();
  }

  @BeforeEach
  void awaitReady() {
    SharedServer.awaitReady();
  }

  @Test
  void theServersHealthIncludesBerths() {
    assertThat(server.get("health/live").body()).contains("\"berth\"").doesNotContain("DOWN");
    assertThat(server.get("health/ready").body()).contains("\"admitting\"").doesNotContain("DOWN");
  }

  @Test
  void aLoadPutsItsRowsIntoPostgres() {
    Load load = api.post("orders", "Order ID,item\n1,rope\n2,\"sail, red\"\n").load();

    assertThat(load.status()).isEqualTo(Status.SUCCEEDED);
    assertThat(load.tableCreated()).isTrue();
    assertThat(database.rows("select order_id, item from orders order by 1"))
        .containsExactly(List.of("1", "rope"), List.of("2", "sail, red"))
        .isEqualTo(api.rows("orders"));
  }

  @Test
  void aSecondWriterIsToldWhenToComeBack() throws SQLException {
    CompletableFuture<Answer> first;
    try (Connection lock = lockNewTable("busy")) {
      first = startHeldLoad("busy");
      Answer second = api.post("busy", Csv.rows(10, 1));

      assertThat(second.status()).isEqualTo(409);
      assertThat(second.problem().code()).isEqualTo("RESOURCE_LOCKED");
      assertThat(Integer.parseInt(second.header("Retry-After"))).isBetween(1, 30);
    }
    assertThat(first.join().status()).isEqualTo(200);
    assertThat(database.column("select id from busy")).containsExactly("1");
    assertThat(api.post("busy", Csv.rows(10, 1)).status()).isEqualTo(200);
  }

  @Test
  void lockWaitQueuesForTheTableUntilItsTimeIsUp() throws SQLException {
    CompletableFuture<Answer> first;
    CompletableFuture<Answer> patient;
    try (Connection lock = lockNewTable("queued")) {
      first = startHeldLoad("queued");
      patient = api.postMeanwhile("queued?lock_wait=120", Csv.rows(2, 1));
      long asked = System.nanoTime();

      assertThat(api.post("queued?lock_wait=1", Csv.rows(3, 1)).problem().code())
          .isEqualTo("RESOURCE_LOCKED");
      assertThat(Duration.ofNanos(System.nanoTime() - asked)).isGreaterThan(Duration.ofMillis(900));
      assertThat(patient).isNotDone();
    }
    assertThat(List.of(first.join().status(), patient.join().status())).containsOnly(200);
    assertThat(database.column("select id from queued order by 1")).containsExactly("1", "2");
  }

  @Test
  void aKeyLoadsOnceAndRefusesAnotherFile() {
    Load first = api.post("once", Csv.rows(1, 3), "Idempotency-Key", "monday").load();
    Load again = api.post("once", Csv.rows(1, 3), "Idempotency-Key", "monday").load();
    Answer other = api.post("once", Csv.rows(4, 3), "Idempotency-Key", "monday");

    assertThat(again.id()).isEqualTo(first.id());
    assertThat(again.replayed()).isTrue();
    assertThat(other.status()).isEqualTo(409);
    assertThat(other.problem().code()).isEqualTo("CONFLICT");
    assertThat(other.header("Retry-After")).isEmpty();
    assertThat(database.count("once")).isEqualTo(3);
  }

  @Test
  void aBackgroundLoadIsFollowedUnderTheContextRoot() {
    Answer accepted = api.post("later", Csv.rows(1, 2), "Prefer", "respond-async");
    String id = accepted.load().id();

    assertThat(accepted.header("Location")).endsWith("/berth/v1/loads/" + id);
    Cli.Result status = Cli.run(server.base() + "berth", "status", id, "--wait");
    assertThat(status.exit()).as(status.err()).isZero();
    assertThat(database.count("later")).isEqualTo(2);
  }

  private Connection lockNewTable(String table) {
    database.run("create table " + table + " (id bigint, note text)");
    return database.hold("lock table " + table + " in share mode");
  }

  private CompletableFuture<Answer> startHeldLoad(String table) {
    CompletableFuture<Answer> load = api.postMeanwhile(table, Csv.rows(1, 1));
    await()
        .atMost(PATIENCE)
        .until(() -> api.leases().stream().anyMatch(lease -> lease.name().endsWith(table)));
    return load;
  }
}
