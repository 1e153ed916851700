package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.node.Sha256;
import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.EventListener;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.RawRequest;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Json;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two real nodes on one PostgreSQL, through HTTP and the command line. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
  private static final int LAST = Integer.MAX_VALUE;
  private static TestDatabase database;
  private static NodeProcess a;
  private static NodeProcess b;

  @BeforeAll
  static void startTogetherOnAnEmptyDatabase() {
    database = Postgres.shared().newDatabase();
    a = new NodeProcess(database);
    b = new NodeProcess(database);
    NodeProcess.startAll(a, b);
  }

  @AfterAll
  static void stop() {
    a.close();
    b.close();
    assertThat(a.log() + b.log()).doesNotContain("failed unexpectedly");
  }

  @Test
  void eightWritersThroughTwoNodesLoadEveryRowOnce() {
    List<Cli> writers =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    Cli.start(
                        (i % 2 == 0 ? a : b).url(),
                        "load",
                        Cli.file("eight.csv", Csv.rows(i * 70_000L, 70_000))))
            .toList();

    assertThat(writers.stream().map(Cli::finish))
        .allSatisfy(result -> assertThat(result.exit()).as(result.err()).isZero());
    assertThat(database.rows("select count(*), count(distinct id) from eight"))
        .containsExactly(List.of("560000", "560000"));
    assertThat(a.api().leases()).isEmpty();
  }

  @Test
  void sameKeyLoadsOnceAndAnotherFileIsAConflictThatIsNotRetried() {
    String file = Cli.file("keyed.csv", Csv.rows(1, 3));
    long conflicts = refusals(b, "CONFLICT");

    assertThat(Cli.run(a.url(), "load", file, "--idempotency-key", "k").exit()).isZero();
    Cli.Result again = Cli.run(b.url(), "load", file, "--idempotency-key", "k", "--json");
    Cli.Result other =
        Cli.run(b.url(), "load", Cli.file("keyed.csv", Csv.rows(4, 3)), "--idempotency-key", "k");

    assertThat(Json.read(Load.class, again.out()).replayed()).isTrue();
    assertThat(other.exit()).isOne();
    assertThat(refusals(b, "CONFLICT")).isEqualTo(conflicts + 1);
    assertThat(database.count("keyed")).isEqualTo(3);
  }

  @Test
  void secondWriterIsRefusedOrQueues() throws SQLException {
    try (HeldLoad held = new HeldLoad(database, a, "busy")) {
      for (NodeProcess node : List.of(a, b)) {
        Api.Answer refused = node.api().post("PUBLIC.Busy", Csv.rows(3, 1));
        assertThat(refused.status()).isEqualTo(409);
        assertThat(refused.problem().code()).isEqualTo("RESOURCE_LOCKED");
        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 30);
      }
      long before = refusals(b, "RESOURCE_LOCKED");
      assertThat(
              Cli.run(b.url(), "load", Cli.file("busy.csv", Csv.rows(3, 1)), "--retry-timeout", "0")
                  .exit())
          .isEqualTo(75);
      assertThat(refusals(b, "RESOURCE_LOCKED")).isEqualTo(before + 1);
      assertThat(b.api().get("v1/tables/busy").as(TableInfo.class).holder())
          .isEqualTo(b.api().leases().get(0));
      CompletableFuture<Api.Answer> queued =
          b.api().postMeanwhile("busy?lock_wait=60", Csv.rows(3, 1));
      until(() -> !a.api().history("table=busy&status=queued").isEmpty());

      assertThat(held.letGo().status()).isEqualTo(200);
      assertThat(queued.join().status()).isEqualTo(200);
    }
    assertThat(a.api().leases()).isEmpty();
    assertThat(database.count("busy")).isEqualTo(3);
  }

  @Test
  void largeUploadToABusyTableIsRefusedBeforeItIsSent() throws Exception {
    try (HeldLoad held = new HeldLoad(database, a, "early");
        RawRequest upload = RawRequest.upload(b, "early", 1L << 30).send("id,note\n")) {
      assertThat(upload.status()).isEqualTo(409);
      assertThat(held.letGo().status()).isEqualTo(200);
    }
  }

  @Test
  void badValueOnTheLastLineIsNamedAndLoadsNothing() {
    a.api().post("lastline", Csv.rows(1, 1)).load();

    Cli.Result result =
        Cli.run(a.url(), "load", Cli.file("lastline.csv", Csv.rows(2, 200_000) + "oops,x\n"));

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("200002", "id", "oops");
    assertThat(database.count("lastline")).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 300_000})
  void uploadCutShortLoadsNothing(int rows) throws IOException {
    String table = "cut" + rows;
    String file = Csv.rows(2, rows);
    a.api().post(table, Csv.rows(1, 1)).load();

    RawRequest.upload(a, table + "?mode=replace", file.length() + 100).send(file).close();
    until(() -> a.api().history("status=failed&table=" + table).size() == 1);
    new RawRequest(a, "POST /" + Api.loads(table), "Host: localhost", "Transfer-Encoding: chunked")
        .send(Integer.toHexString(file.length()) + "\r\n" + file + "\r\n")
        .close();
    until(() -> a.api().history("status=failed&table=" + table).size() == 2);

    assertThat(a.api().history("table=" + table).get(0).error().detail()).contains("cut short");
    assertThat(database.column("select id from " + table)).containsExactly("1");
  }

  @Test
  void uploadThatFaltersGivesItsTableBackAndStillLoads() throws IOException {
    a.api().post("falter", Csv.rows(0, 1)).load();
    String file = Csv.rows(10, 400_000);
    int most = file.length() - 100;

    try (RawRequest upload =
        RawRequest.upload(a, "falter", file.length()).send(file.substring(0, most))) {
      until(
          () ->
              b.api().history("table=falter&status=queued").stream()
                  .anyMatch(load -> load.bytes() >= most));
      until(() -> b.api().post("falter", Csv.rows(1, 1)).status() == 200);
      assertThat(database.count(HeldLoad.copying("falter"))).isZero();

      assertThat(upload.send(file.substring(most)).status()).isEqualTo(200);
    }
    assertThat(database.count("falter")).isEqualTo(400_002);
  }

  @Test
  void digestIsCheckedBeforeTheCommit() {
    String file = Csv.rows(1, 2);
    String digest =
        "sha-256=:"
            + Base64.getEncoder().encodeToString(Sha256.newDigest().digest(file.getBytes(UTF_8)))
            + ":";

    assertThat(a.api().post("digest", Csv.rows(1, 3), "Content-Digest", digest).problem().detail())
        .contains("Content-Digest");
    assertThat(a.api().post("digest", file, "Content-Digest", digest).load().tableCreated())
        .isTrue();
  }

  @Test
  void curlsFormTypeIsReadAsAFile() {
    a.api()
        .post("form", "id,note\n1,a&b=c%\n", "Content-Type", "application/x-www-form-urlencoded")
        .load();

    assertThat(b.api().rows("form")).containsExactly(List.of("1", "a&b=c%"));
  }

  @Test
  void everyFailureIsAProblem() {
    assertThat(a.api().get("v1/nothing").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a.api().get("v1/loads/nothing").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a.api().get("v1/tables/nothing/rows").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a.api().get("v1/tables/berth_load/rows").problem().code()).isEqualTo("FORBIDDEN");
    assertThat(a.api().get("v1/tables/pg_catalog.pg_authid/rows").problem().code())
        .isEqualTo("FORBIDDEN");
    assertThat(a.api().get("v1/loads?status=lost").problem().detail()).contains("lost");
    assertThat(a.api().get("v1/tables/t/loads").problem().detail()).contains("POST");
    assertThat(a.api().post("t?mdoe=x", "id\n1\n").problem().detail()).contains("mdoe");
    assertThat(a.api().post("t?lock_wait=soon", "id\n1\n").problem().detail())
        .contains("lock_wait");
    assertThat(a.api().post("t;u", "id\n1\n").problem().code()).isEqualTo("BAD_REQUEST");
    assertThat(a.api().post("t", "").problem().code()).isEqualTo("MALFORMED_INPUT");
  }

  @Test
  void historyIsPagedNewestFirst() {
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      ids.add(0, (i % 2 == 0 ? a : b).api().post("paged", Csv.rows(i, 1)).load().id());
    }

    List<String> listed = new ArrayList<>();
    for (String after = ""; after != null; ) {
      Load.Page page =
          a.api().get("v1/loads?table=Paged&limit=2&after=" + after).as(Load.Page.class);
      page.loads().forEach(load -> listed.add(load.id()));
      after = page.next();
    }

    assertThat(listed).isEqualTo(ids);
  }

  @Test
  void rejectedRowsAreServedByAnyNode() {
    database.run("create table picky (id bigint, note text)");
    Load load = a.api().post("picky?max_rejects=2", "id,note\n1,a\nx,b\n").load();

    assertThat(b.api().get("v1/loads/" + load.id() + "/rejects").body())
        .contains("\"line\":3", "\"text\":\"x,b\"");
    assertThat(Cli.run(b.url(), "rejects", load.id()).out()).contains("x,b");
  }

  @Test
  void runningLoadIsWatchedAndCancelledFromAnotherNode() throws SQLException {
    try (EventListener watcher = new EventListener(b.api());
        HeldLoad held = new HeldLoad(database, a, "doomed")) {
      until(
          () ->
              watcher.events.stream()
                  .anyMatch(
                      load -> load.table().equals("doomed") && load.status() == Status.RUNNING));
      String id = b.api().history("table=doomed").get(0).id();

      assertThat(Cli.run(b.url(), "cancel", id).exit()).isZero();

      assertThat(held.answer.join().problem().detail()).contains("cancelled");
      assertThat(b.api().leases()).isEmpty();
      until(() -> database.count(HeldLoad.copying("doomed")) == 0);
      until(
          () ->
              watcher.events.stream()
                  .anyMatch(load -> load.id().equals(id) && load.status() == Status.CANCELLED));
    }
    assertThat(database.count("doomed")).isZero();
  }

  @Test
  void backgroundLoadWaitsForItsTableAndHoldsUpNoOther() throws SQLException {
    try (HeldLoad held = new HeldLoad(database, a, "later")) {
      Cli.Result accepted =
          Cli.run(b.url(), "load", Cli.file("later.csv", Csv.rows(3, 2)), "--async", "--json");
      String id = Json.read(Load.class, accepted.out()).id();
      Cli follower = Cli.start(a.url(), "status", id, "--wait");
      Api.Answer other = b.api().post("sooner", Csv.rows(1, 1), "Prefer", "respond-async");
      assertThat(other.status()).isEqualTo(202);
      until(() -> a.api().get(other.header("Location")).load().status() == Status.SUCCEEDED);
      until(() -> a.api().get("v1/node").json().get("watchers").equals(1));
      assertThat(a.api().status(id).status()).isEqualTo(Status.QUEUED);

      held.letGo();

      assertThat(follower.finish().exit()).isZero();
      assertThat(a.api().status(id).attempts()).isOne();
    }
    assertThat(database.count("later")).isEqualTo(4);
    until(() -> database.count("berth_blob where kind = 'body'") == 0);
  }

  @Test
  void changedDurationTakesEffectAtOnceAndALoadOutlastsIt() throws Exception {
    try (HeldLoad held = new HeldLoad(database, a, "patient")) {
      Lease first = b.api().leases().get(0);
      assertThat(expiry(first)).isAfter(Instant.now().plusSeconds(200));

      shortenLease(a, 4);
      Instant oneAndAHalfDurations = Instant.now().plusSeconds(6);
      until(
          () -> {
            assertThat(b.api().post("patient", Csv.rows(3, 1)).status()).isEqualTo(409);
            assertThat(b.api().leases().get(0).token()).isEqualTo(first.token());
            return Instant.now().isAfter(oneAndAHalfDurations);
          });

      Files.writeString(a.dataDir().resolve("settings.xml"), "<server/>");
      until(() -> expiry(b.api().leases().get(0)).isAfter(Instant.now().plusSeconds(200)));
      assertThat(held.letGo().status()).isEqualTo(200);
    }
  }

  @Test
  @Order(LAST - 1)
  void nodeFrozenPastItsLeaseCommitsNothingAndBlocksNobody() throws Exception {
    try (HeldLoad held = new HeldLoad(database, b, "frozen")) {
      shortenLease(b, 3);
      b.signal("STOP");
      try {
        held.close();

        // The same keys as the frozen load's, whose open transaction would make this wait.
        assertThat(
                a.api().post("frozen?lock_wait=60", "id,note\n1,successor\n2,successor\n").status())
            .isEqualTo(200);
        database.run("delete from frozen");
      } finally {
        b.signal("CONT");
      }
      assertThat(held.answer.join().problem().code())
          .isIn("RESOURCE_LOCKED", "DATABASE_UNAVAILABLE");
    }
    assertThat(database.count("frozen")).isZero();
    assertThat(b.api().post("frozen?lock_wait=60", Csv.rows(1, 1)).status()).isEqualTo(200);
  }

  @Test
  @Order(LAST)
  void deadNodesTableAndBackgroundLoadAreTakenOverWithinSeconds() throws SQLException {
    String survivor = (String) b.api().get("v1/node").json().get("owner");
    b.signal("STOP"); // So that the load is the other node's.
    try (HeldLoad held = new HeldLoad(database, a, "orphan", "Prefer", "respond-async");
        HeldLoad direct = new HeldLoad(database, a, "abandoned")) {
      b.signal("CONT");
      String id = held.answer.join().load().id();
      until(() -> !b.api().history("table=abandoned").isEmpty());
      assertThat(b.api().leases())
          .allMatch(lease -> expiry(lease).isAfter(Instant.now().plusSeconds(200)));

      a.kill();
      Deadline promised = Deadline.after(Duration.ofSeconds(5));
      until(() -> b.api().status(id).attempts() == 2);

      assertThat(promised.passed()).isFalse();
      assertThat(b.api().get("v1/tables/orphan").as(TableInfo.class).holder().owner())
          .isEqualTo(survivor);
      held.close();
      until(() -> b.api().status(id).status() == Status.SUCCEEDED);
      until(() -> b.api().history("table=abandoned").get(0).status() == Status.FAILED);
      assertThat(direct.answer).isCompletedExceptionally();
    }
    assertThat(database.column("select id from orphan order by id")).containsExactly("1", "2");
    assertThat(database.count("abandoned")).isZero();
  }

  /** Changes the setting on a running node, and waits until its one lease shows it. */
  private static void shortenLease(NodeProcess node, int seconds) throws IOException {
    Files.writeString(
        node.dataDir().resolve("settings.xml"),
        "<server><variable name='berth.lease.duration' value='" + seconds + "s'/></server>");
    until(
        () -> expiry(node.api().leases().get(0)).isBefore(Instant.now().plusSeconds(seconds + 1)));
  }

  private static Instant expiry(Lease lease) {
    return Instant.parse(lease.expiresAt());
  }

  private static long refusals(NodeProcess node, String code) {
    return node.api()
        .get("metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith("berth_refusals") && line.contains("\"" + code + "\""))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
