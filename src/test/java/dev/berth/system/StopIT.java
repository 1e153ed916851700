package dev.berth.system;

import static dev.berth.testing.Programs.unchecked;
import static dev.berth.testing.Waits.pause;
import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.EventListener;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.RawRequest;
import dev.berth.testing.SilentServer;
import dev.berth.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stops of a real node, with everything in the way that can be. */
class StopIT {
  /** The default budget, and what it takes to send a signal and see an exit. */
  private static final Duration BUDGET = Duration.ofMillis(5500);

  private final TestDatabase database = Postgres.shared().newDatabase();
  private final NodeProcess node = new NodeProcess(database);

  private final AtomicBoolean nodeIsStarting = new AtomicBoolean();

  @AfterEach
  void kill() {
    node.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.2", "3600"})
  void slowOrStuckSweeperComesOutOfTheDrainAndNotTheReserve(String seconds) throws Exception {
    node.start();
    try (HeldLoad direct = new HeldLoad(database, node, "direct");
        HeldLoad background =
            new HeldLoad(database, node, "background", "Prefer", "respond-async");
        RawRequest stalled = RawRequest.upload(node, "stalled", 1000).send("id\n1\n");
        EventListener watcher = new EventListener(node.api())) {
      CompletableFuture<Api.Answer> queued =
          node.api().postMeanwhile("direct?lock_wait=60", Csv.rows(3, 1));
      until(() -> node.api().history("status=queued").size() == 2);
      stallTheSweeper(seconds);

      assertThat(exitAfter(() -> node.signal("TERM"))).as(node.log()).isZero();

      assertThat(node.log())
          .containsPattern(
              "Stopped in .*admission .*housekeeping .*drain .*sentry .*tail [0-9]+ ms\n");
      assertThat(queued.join().problem().code()).isEqualTo("SHUTTING_DOWN");
      assertThat(direct.answer.join().problem().code()).isEqualTo("SHUTTING_DOWN");
      assertThat(watcher.closed.join()).isEqualTo(1001);
      assertThat(database.count("berth_lease where owner is not null")).isZero();
      assertThat(database.rows("select status, owner from berth_load where background"))
          .containsExactly(Arrays.asList("queued", null));
      assertThat(database.count(HeldLoad.copying("direct"))).isZero();
    }
  }

  @Test
  void loadThatEndsWithinTheDrainSucceedsAndSentryCannotHoldTheStop() throws Exception {
    try (SilentServer sentry = new SilentServer(Programs.freePort())) {
      node.with("BERTH_SENTRY_DSN", "http://key@127.0.0.1:" + sentry.port() + "/1").start();
      String id = node.api().post("t", Csv.rows(1, 1)).load().id();
      database.run("update berth_load set status = 'confidential'");
      assertThat(node.api().get("v1/loads/" + id).problem().code()).isEqualTo("INTERNAL_ERROR");
      until(() -> report(sentry.heard()).contains("IllegalArgumentException"));
      assertThat(report(sentry.heard()))
          .contains("dev.berth.ledger.LoadQueries")
          .doesNotContainIgnoringCase("confidential");

      try (HeldLoad held = new HeldLoad(database, node, "drained")) {
        int exit =
            exitAfter(
                () -> {
                  node.signal("TERM");
                  until(() -> node.log().contains("is stopping"));
                  assertThat(unchecked(held::letGo).status()).isEqualTo(200);
                });

        assertThat(exit).as(node.log()).isZero();
        assertThat(node.log()).containsPattern("sentry [0-9]{4} ms");
      }
    }
  }

  @Test
  void frozenDatabaseCannotHoldTheStopAndTheExitSaysSo() throws SQLException {
    try (Postgres postgres = Postgres.start()) {
      TestDatabase own = postgres.newDatabase();
      own.settings().forEach(node::with);
      node.start();
      try (HeldLoad held = new HeldLoad(own, node, "t")) {
        postgres.freeze();

        assertThat(exitAfter(() -> node.signal("TERM"))).isNotZero();
        assertThat(node.log()).containsPattern("tail [0-9]+ ms \\(left behind\\)");
        postgres.resume();
      }
    }
  }

  @Test
  void serverStopRunsTheSameSteps() throws Exception {
    node.start();
    try (HeldLoad held = new HeldLoad(database, node, "t");
        RawRequest stalled = RawRequest.upload(node, "stalled", 1000).send("id\n1\n")) {
      assertThat(node.stopByCommand()).isZero();

      assertThat(node.awaitExit()).isZero();
      assertThat(node.log()).containsPattern("Stopped in [34][0-9]{3} ms");
      assertThat(held.answer.join().problem().code()).isEqualTo("SHUTTING_DOWN");
      assertThat(database.count("berth_lease where owner is not null")).isZero();
    }
  }

  @Test
  void rollingRestartFailsNoLoadAndDoublesNoRow() {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (NodeProcess other = new NodeProcess(database)) {
      NodeProcess.startAll(node, other);
      AtomicInteger files = new AtomicInteger();
      AtomicBoolean done = new AtomicBoolean();
      List<CompletableFuture<Void>> writers =
          IntStream.range(0, 8)
              .mapToObj(
                  i ->
                      CompletableFuture.runAsync(
                          () -> write((i % 2 == 0 ? node : other).url(), files, done), threads))
              .toList();

      for (NodeProcess restarted : List.of(node, other)) {
        int before = files.get();
        until(() -> files.get() > before + 12);
        restarted.signal("TERM");
        assertThat(restarted.awaitExit()).as(restarted.log()).isZero();
        nodeIsStarting.set(true);
        restarted.start();
        nodeIsStarting.set(false);
      }
      done.set(true);

      writers.forEach(CompletableFuture::join);
      String rows = Integer.toString(files.get() * 2000);
      assertThat(database.rows("select count(*), count(distinct id) from rolling"))
          .containsExactly(List.of(rows, rows));
    } finally {
      threads.shutdownNow();
    }
  }

  private void write(String url, AtomicInteger files, AtomicBoolean done) {
    for (int i = 0; i < 200 && !done.get(); i++) {
      String file = Cli.file("rolling.csv", Csv.rows(files.getAndIncrement() * 2000L, 2000));
      Cli.Result result = Cli.run(url, "load", file, "--retry-timeout", "180");
      assertThat(result.exit()).as(result.err()).isZero();
      if (nodeIsStarting.get()) {
        pause(3000); // Two cores cannot start it beside eight JVMs that start without end.
      }
    }
  }

  private int exitAfter(Runnable stop) {
    Deadline budget = Deadline.after(BUDGET);
    stop.run();
    int exit = node.awaitExit();
    assertThat(budget.elapsed()).as(node.log()).isLessThan(BUDGET);
    return exit;
  }

  /** Gives the sweeper a body whose removal takes so long, and waits until it has begun. */
  private void stallTheSweeper(String seconds) {
    database.run(
        "create function stall() returns trigger language plpgsql as $$ begin perform pg_sleep("
            + seconds
            + "); return old; end $$",
        "create trigger stall before delete on berth_blob for each row execute function stall()",
        "insert into berth_blob values ('body', 'long gone', 0, '', 0)");
    until(
        () ->
            database.count(
                    "pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'")
                == 1);
  }

  /** The body of the request that Sentry's client sent, once it is whole. */
  private static String report(String request) {
    byte[] body =
        request.substring(Math.max(0, request.indexOf("\u001f\u008b"))).getBytes(ISO_8859_1);
    try {
      return new String(new GZIPInputStream(new ByteArrayInputStream(body)).readAllBytes(), UTF_8);
    } catch (IOException incomplete) {
      return "";
    }
  }
}
