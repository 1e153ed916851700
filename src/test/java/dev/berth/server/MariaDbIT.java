package dev.berth.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.Keepalives;
import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.testing.SilentServer;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Real nodes and the command line on a real MariaDB, through Liberty's pools. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MariaDbIT {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @AutoClose private static MariaDb server;
  @AutoClose private static SilentServer silent;
  @AutoClose private static NodeProcess node;
  @AutoClose private static NodeProcess doomed;
  @AutoClose private static NodeProcess lonely;
  private static TestDatabase database;

  /** Together, which takes less time than one after another. */
  @BeforeAll
  static void start() throws IOException {
    silent = new SilentServer(Programs.freePort());
    lonely =
        new NodeProcess()
            .with("BERTH_DB_URL", "jdbc:mariadb://127.0.0.1:" + silent.port() + "/x")
            .with("BERTH_DB_CONNECT_TIMEOUT", "1s")
            .launch();
    server = MariaDb.start();
    database = server.newDatabase();
    String url = database.settings().get("BERTH_DB_URL").replace("jdbc:mariadb:", "jdbc:mysql:");
    node =
        new NodeProcess(database)
            .with("BERTH_DB_URL", url + "?tcpKeepCount=5")
            .with("BERTH_DB_CONNECT_TIMEOUT", "3s")
            .with("BERTH_DB_VALIDATE_TIMEOUT", "3s")
            .with("BERTH_DB_KEEPALIVE_IDLE", "7s");
    doomed = new NodeProcess(database).with("BERTH_DB_KEEPALIVE_IDLE", "7s");
    NodeProcess.startAll(node, doomed);
    lonely.awaitHealth("live");
  }

  @Test
  void everyConnectionHasItsKeepaliveIdleTime() {
    node.api().post("kept", Csv.rows(1, 1)).load();

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(Keepalives.timersTo(server.port()))
                    .hasSizeGreaterThanOrEqualTo(3)
                    .allMatch(timer -> timer.compareTo(Duration.ofSeconds(7)) <= 0));
  }

  @Test
  void commandStreamsAFileOnce() {
    String file = Cli.file("orders.csv", Csv.rows(1, 50_000));
    long before = loadStatements();

    for (int run = 0; run < 2; run++) {
      Cli.Result result = Cli.run(node.url(), "load", file, "--once");
      assertThat(result.exit()).as(result.err()).isZero();
    }

    assertThat(database.count("orders")).isEqualTo(50_000);
    assertThat(loadStatements()).isGreaterThan(before);
    assertThat(node.api().rows("orders").get(0)).containsExactly("1", "row number 1 of a file");
  }

  /** First, so that the doomed node has no other test's fault to recover from. */
  @Test
  @Order(1)
  void killedNodesLoadIsTakenOverWithoutWaitingOutItsLease() throws SQLException {
    CompletableFuture<Api.Answer> cut;
    try (Connection blocker = blockRow("taken", 40_000)) {
      cut = doomed.api().postMeanwhile("taken", Csv.rows(1, 50_000), "Idempotency-Key", "k");
      awaitBlockedLoad("taken", 39_999);
      doomed.kill();

      CompletableFuture<Api.Answer> retried =
          node.api()
              .postMeanwhile("taken?lock_wait=90", Csv.rows(1, 30_000), "Idempotency-Key", "k");

      // The dead node's statement, still waiting for the blocker, has these rows locked.
      assertThat(retried.join().load().rowsLoaded()).isEqualTo(30_000);
      blocker.rollback();
    }
    assertThat(cut).failsWithin(PATIENCE);
    assertThat(database.count("taken")).isEqualTo(30_000);
  }

  @Test
  void databaseFrozenInMidLoadGives503AndTheNodeRecovers() throws SQLException {
    try (Connection blocker = blockRow("frozen", 1000)) {
      CompletableFuture<Api.Answer> answer =
          node.api().postMeanwhile("frozen", Csv.rows(1, 600_000));
      awaitBlockedLoad("frozen", 999);
      server.freeze();
      try {
        assertThat(answer.join().problem().code()).isEqualTo("DATABASE_UNAVAILABLE");
      } finally {
        server.resume();
      }
      blocker.rollback();
    }

    await()
        .atMost(PATIENCE)
        .until(
            () ->
                node.api().post("frozen", Csv.rows(1, 2), "Idempotency-Key", "k").status() == 200);
    assertThat(database.count("frozen")).isEqualTo(2);
  }

  @Test
  void listenerThatNeverAnswersGives503ByTheConnectTimeout() {
    // Far above the setting, and below the 30 s that the driver would take by itself.
    assertThat(lonely.api().postMeanwhile("t", "id\n1\n").thenApply(Api.Answer::problem))
        .succeedsWithin(Duration.ofSeconds(20))
        .extracting(Problem::code)
        .isEqualTo("DATABASE_UNAVAILABLE");
  }

  /** Creates a table, in which a load that comes to this id waits until the result rolls back. */
  private static Connection blockRow(String table, int id) {
    database.run("create table " + table + " (id bigint primary key, note text)");
    return database.hold("insert into " + table + " (id) values (" + id + ")");
  }

  private static void awaitBlockedLoad(String table, int lastId) throws SQLException {
    try (Connection dirty = database.connect();
        Statement statement = dirty.createStatement()) {
      dirty.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      await()
          .atMost(PATIENCE)
          .until(
              () ->
                  statement
                      .executeQuery("select 1 from " + table + " where id = " + lastId)
                      .next());
    }
  }

  private static long loadStatements() {
    return Long.parseLong(database.rows("show global status like 'Com_load'").get(0).get(1));
  }
}
