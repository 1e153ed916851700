package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.RawRequest;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writers that meet at one table. */
interface ClusterWriters extends TwoNodes {
  @Test
  default void eightWritersThroughTwoNodesLoadEveryRowOnce() {
    List<Cli> writers =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    Cli.start(
                        (i % 2 == 0 ? a() : b()).url(),
                        "load",
                        Cli.file("eight.csv", Csv.rows(i * 70_000L, 70_000))))
            .toList();

    assertThat(writers.stream().map(Cli::finish))
        .allSatisfy(result -> assertThat(result.exit()).as(result.err()).isZero());
    assertThat(database().rows("select count(*), count(distinct id) from eight"))
        .containsExactly(List.of("560000", "560000"));
    assertThat(a().api().leases()).isEmpty();
  }

  @Test
  default void sameKeyLoadsOnceAndAnotherFileIsAConflictThatIsNotRetried() {
    String file = Cli.file("keyed.csv", Csv.rows(1, 3));
    long conflicts = refusals(b(), "CONFLICT");

    assertThat(Cli.run(a().url(), "load", file, "--idempotency-key", "k").exit()).isZero();
    Cli.Result again = Cli.run(b().url(), "load", file, "--idempotency-key", "k", "--json");
    Cli.Result other =
        Cli.run(b().url(), "load", Cli.file("keyed.csv", Csv.rows(4, 3)), "--idempotency-key", "k");

    assertThat(Json.read(Load.class, again.out()).replayed()).isTrue();
    assertThat(other.exit()).isOne();
    assertThat(refusals(b(), "CONFLICT")).isEqualTo(conflicts + 1);
    assertThat(database().count("keyed")).isEqualTo(3);
  }

  @Test
  default void triggerFindsFunctionsOnTheWholeSearchPathLoadAfterLoad() {
    database()
        .run(
            "create function helpers.twice(n bigint) returns bigint language sql return n * 2",
            "create table doubled (n bigint)",
            "create function double_it() returns trigger language plpgsql as $$ begin new.n = twice(new.n); return new; end $$",
            "create trigger double_it before insert on doubled for each row execute function double_it()");

    for (int i = 0; i < 3; i++) {
      assertThat(Cli.run(a().url(), "load", Cli.file("doubled.csv", "n\n1\n")).exit()).isZero();
    }

    assertThat(database().column("select n from doubled")).containsExactly("2", "2", "2");
  }

  @Test
  default void secondWriterIsRefusedOrQueues() throws SQLException {
    try (HeldLoad held = new HeldLoad(database(), a(), "busy")) {
      for (NodeProcess node : List.of(a(), b())) {
        Api.Answer refused = node.api().post("PUBLIC.Busy", Csv.rows(3, 1));
        assertThat(refused.status()).isEqualTo(409);
        assertThat(refused.problem().code()).isEqualTo("RESOURCE_LOCKED");
        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 30);
      }
      long before = refusals(b(), "RESOURCE_LOCKED");
      assertThat(
              Cli.run(
                      b().url(),
                      "load",
                      Cli.file("busy.csv", Csv.rows(3, 1)),
                      "--retry-timeout",
                      "0")
                  .exit())
          .isEqualTo(75);
      assertThat(refusals(b(), "RESOURCE_LOCKED")).isEqualTo(before + 1);
      assertThat(b().api().get("v1/tables/busy").as(TableInfo.class).holder())
          .isEqualTo(b().api().leases().get(0));
      CompletableFuture<Api.Answer> queued =
          b().api().postMeanwhile("busy?lock_wait=60", Csv.rows(3, 1));
      until(() -> !a().api().history("table=busy&status=queued").isEmpty());

      assertThat(held.letGo().status()).isEqualTo(200);
      assertThat(queued.join().status()).isEqualTo(200);
    }
    assertThat(a().api().leases()).isEmpty();
    assertThat(database().count("busy")).isEqualTo(3);
  }

  @Test
  default void largeUploadToABusyTableIsRefusedBeforeItIsSent() throws Exception {
    try (HeldLoad held = new HeldLoad(database(), a(), "early");
        RawRequest upload = RawRequest.upload(b(), "early", 1L << 30).send("id,note\n")) {
      assertThat(upload.status()).isEqualTo(409);
      assertThat(held.letGo().status()).isEqualTo(200);
    }
  }

  @Test
  default void backgroundLoadWaitsForItsTableAndHoldsUpNoOther() throws SQLException {
    try (HeldLoad held = new HeldLoad(database(), a(), "later")) {
      Cli.Result accepted =
          Cli.run(b().url(), "load", Cli.file("later.csv", Csv.rows(3, 2)), "--async", "--json");
      String id = Json.read(Load.class, accepted.out()).id();
      Cli follower = Cli.start(a().url(), "status", id, "--wait");
      Api.Answer other = b().api().post("sooner", Csv.rows(1, 1), "Prefer", "respond-async");
      assertThat(other.status()).isEqualTo(202);
      until(() -> a().api().get(other.header("Location")).load().status() == Status.SUCCEEDED);
      until(() -> a().api().get("v1/node").json().get("watchers").equals(1));
      assertThat(a().api().status(id).status()).isEqualTo(Status.QUEUED);

      held.letGo();

      assertThat(follower.finish().exit()).isZero();
      assertThat(a().api().status(id).attempts()).isOne();
    }
    assertThat(database().count("later")).isEqualTo(4);
    until(() -> database().count("berth_blob where kind = 'body'") == 0);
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
