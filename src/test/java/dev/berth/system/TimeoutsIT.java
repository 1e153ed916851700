package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.Keepalives;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.SilentServer;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A node against a database that is absent, silent, frozen or slow. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TimeoutsIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);
  private static final Duration MARGIN = Duration.ofSeconds(3);

  /** The validate timeout, and the rounds that the watchdog takes to notice. */
  private static final Duration SILENCE = TIMEOUT.plusSeconds(2);

  private static Postgres postgres;
  private static TestDatabase database;
  private static NodeProcess node;

  @BeforeAll
  static void startWhileTheDatabaseIsDown() {
    // A commit that asks for a standby waits for ever, since there is none.
    postgres = Postgres.start("synchronous_standby_names=absent", "synchronous_commit=local");
    database = postgres.newDatabase();
    postgres.crash();
    node = new NodeProcess(database).with("BERTH_DB_POOL_SIZE", "2");
    for (String timeout : List.of("CONNECT", "WAIT", "VALIDATE")) {
      node.with("BERTH_DB_" + timeout + "_TIMEOUT", TIMEOUT.toSeconds() + "s");
    }
    node.with("BERTH_DB_KEEPALIVE_IDLE", "7s").launch().awaitHealth("live");
  }

  @AfterEach
  void threadsAndConnectionsComeBack() {
    node.awaitReady();
    until(() -> node.api().get("v1/node").json().get("loads").equals(0));
    until(
        () ->
            node.api()
                .get("v1/node")
                .body()
                .contains("\"name\":\"loads\",\"size\":2,\"in_use\":0"));
    until(
        () ->
            database.count(
                    "berth_lease where owner is not null and expires_at > 1000 * date_part('epoch', now())")
                == 0);
    until(() -> database.count("berth_load where finished_at is null") == 0);
    assertThat(node.api().post("afterwards", Csv.rows(1, 1)).status()).isEqualTo(200);
  }

  @AfterAll
  static void stop() {
    node.close();
    postgres.close();
    assertThat(node.log()).doesNotContain("failed unexpectedly");
  }

  @Test
  @Order(1)
  void listenerThatNeverAnswersCostsTheConnectTimeout() throws IOException {
    assertThat(node.api().get("health/ready").status()).isEqualTo(503);
    try (SilentServer silent = new SilentServer(postgres.port())) {
      until(() -> !silent.heard().isEmpty());

      assertUnavailable(node.api().postMeanwhile("t", Csv.rows(1, 1)), TIMEOUT);
      assertThat(node.api().get("health/live").status()).isEqualTo(200);
    }
    postgres.launch();
  }

  @Test
  void everyConnectionHasItsKeepaliveIdleTime() {
    assertThat(Keepalives.timersTo(postgres.port()))
        .hasSizeGreaterThanOrEqualTo(3)
        .allMatch(timer -> timer.compareTo(Duration.ofSeconds(7)) <= 0);
  }

  @Test
  void exhaustedPoolCostsTheWaitTimeoutAndStarvesNoLease() {
    BusyTables tables = new BusyTables(database);
    List<CompletableFuture<Api.Answer>> busy =
        List.of(
            node.api().postMeanwhile(tables.add(1), BusyTables.FILE),
            node.api().postMeanwhile(tables.add(2), BusyTables.FILE));
    until(() -> tables.loadsAtWork() == 2);

    Problem problem = node.api().post("third", Csv.rows(1, 1)).problem();

    assertThat(problem.code()).isEqualTo("OVERLOADED");
    assertThat(problem.detail()).contains("db.wait.timeout");
    until(() -> node.api().leases().size() == 2);
    tables.letGo();
    assertThat(busy).allMatch(load -> load.join().status() == 200);
  }

  @Test
  void databaseFrozenInMidCopyIsGivenUp() {
    CompletableFuture<Api.Answer> load = startLongCopy("frozen");

    postgres.freeze();
    try {
      assertUnavailable(load, SILENCE);
      until(() -> node.api().get("health/ready").status() == 503);
    } finally {
      postgres.resume();
    }

    assertThat(database.count("frozen")).isZero();
  }

  @Test
  void oneFrozenBackendIsGivenUpThoughTheServerAnswers() {
    CompletableFuture<Api.Answer> load = startLongCopy("backend");
    long pid =
        Long.parseLong(
            database.value(
                "select pid from " + HeldLoad.copying("backend") + " and pid <> pg_backend_pid()"));
    // Until it is caught at work: stopped in a sleep, it would go on saying that it sleeps.
    until(
        () -> {
          Programs.signal("CONT", ProcessHandle.of(pid).stream());
          Programs.signal("STOP", ProcessHandle.of(pid).stream());
          return database.count("pg_stat_activity where wait_event is null and pid = " + pid) == 1;
        });
    try {
      assertUnavailable(load, SILENCE);
    } finally {
      Programs.signal("CONT", ProcessHandle.of(pid).stream());
    }

    assertThat(database.count("backend")).isZero();
  }

  @Test
  void loadThatIsOnlySlowIsLeftToFinish() {
    createWithTrigger(
        "slow",
        "after insert",
        "statement",
        "while clock_timestamp() < statement_timestamp() + interval '6 s' loop end loop;");

    assertThat(node.api().post("slow", Csv.rows(1, 1)).status()).isEqualTo(200);
  }

  @Test
  void commitWhoseAnswerIsLostIsSettledByItsKey() {
    createWithTrigger("doubt", "before insert", "statement", "set local synchronous_commit = on;");
    CompletableFuture<Api.Answer> load =
        node.api().postMeanwhile("doubt", Csv.rows(1, 2), "Idempotency-Key", "k");

    until(
        () ->
            database.count(
                    "(select pg_terminate_backend(pid) from pg_stat_activity where wait_event = 'SyncRep') ended")
                == 1);

    Problem problem = load.join().problem();
    assertThat(problem.code()).isEqualTo("DATABASE_UNAVAILABLE");
    assertThat(problem.detail())
        .contains("may or may not")
        .doesNotContainIgnoringCase("nothing was loaded");
    until(() -> database.count("doubt") == 2);
    assertThat(node.api().post("doubt", Csv.rows(1, 2), "Idempotency-Key", "k").load().replayed())
        .isTrue();
    assertThat(database.count("doubt")).isEqualTo(2);
  }

  @Test
  void backgroundLoadOutlivesARestartOfTheDatabase() throws SQLException {
    try (HeldLoad held = new HeldLoad(database, node, "restart", "Prefer", "respond-async")) {
      String id = held.answer.join().load().id();

      postgres.crash();
      postgres.launch();

      until(
          () -> database.count("berth_load where status = 'succeeded' and id = '" + id + "'") == 1);
    }
    assertThat(database.count("restart")).isEqualTo(2);
  }

  /** A load of more than the sockets hold, into a table that takes its rows slowly. */
  private static CompletableFuture<Api.Answer> startLongCopy(String table) {
    createWithTrigger(table, "before insert", "row", "for i in 1..5000 loop end loop;");
    CompletableFuture<Api.Answer> load = node.api().postMeanwhile(table, Csv.rows(1, 600_000));
    until(
        () ->
            node.api().history("status=running").stream()
                .anyMatch(running -> running.rowsRead() > 0));
    return load;
  }

  private static void createWithTrigger(String table, String when, String each, String body) {
    database.run(
        "create table " + table + " (id bigint, note text)",
        "create function "
            + table
            + "() returns trigger language plpgsql as $$ begin "
            + body
            + " return new; end $$",
        "create trigger t %s on %s for each %s execute function %s()"
            .formatted(when, table, each, table));
  }

  private static void assertUnavailable(CompletableFuture<Api.Answer> request, Duration timeout) {
    Api.Answer answer =
        request.orTimeout(timeout.plus(MARGIN).toMillis(), TimeUnit.MILLISECONDS).join();
    assertThat(answer.status()).isEqualTo(503);
    assertThat(answer.problem().code()).isEqualTo("DATABASE_UNAVAILABLE");
    assertThat(answer.header("Retry-After")).isNotEmpty();
  }
}
