package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.Forms;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.RawRequest;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** No token takes what the others need: a node's slots and pool, or room in the database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FairnessIT {
  private static final int SLOTS = 16;

  private TestDatabase database;
  @AutoClose private NodeProcess node;
  private Api owner;
  private Api greedy;
  private Api modest;

  @BeforeAll
  void start() {
    database = Postgres.shared().newDatabase();
    node =
        new NodeProcess(database)
            .with("BERTH_LOADS_MAX", "" + SLOTS)
            .with("BERTH_TASK_MAX_LOADS", "5")
            .with("BERTH_TASK_TOKEN_MAX_LOADS", "3")
            .with("BERTH_TASK_TOKEN_MAX_BYTES", "3MiB")
            .with("BERTH_TOKEN", "owner");
    for (String name : List.of("GREEDY", "MODEST")) {
      node.with("BERTH_TOKENS_" + name + "_SECRET", name)
          .with("BERTH_TOKENS_" + name + "_TABLES", "*");
    }
    node.start();
    owner = node.api().withToken("owner");
    greedy = node.api().withToken("GREEDY");
    modest = node.api().withToken("MODEST");
    owner.post("free", Csv.rows(1, 1)).load();
  }

  @Test
  void slowUploadsOfOneTokenLeaveSlotsForTheOthers() throws IOException {
    List<RawRequest> uploads = new ArrayList<>();
    try {
      for (int i = 0; i < SLOTS; i++) {
        uploads.add(
            new RawRequest(
                node,
                "POST /" + Api.loads("free"),
                "Host: localhost",
                "Authorization: Bearer GREEDY",
                "Content-Length: 1000"));
      }
      until(() -> loadsInFlight() == SLOTS * 3 / 4);

      assertThat(greedy.post("free", Csv.rows(1, 1)).problem().code()).isEqualTo("OVERLOADED");
      assertThat(modest.post("free", Csv.rows(1, 1)).status()).isEqualTo(200);
      assertThat(owner.post("free", Csv.rows(1, 1)).status()).isEqualTo(200);
    } finally {
      for (RawRequest upload : uploads) {
        upload.close();
      }
    }
    until(() -> loadsInFlight() == 0);
  }

  @Test
  void busyLoadsOfOneTokenLeaveConnectionsForTheOthers() {
    BusyTables tables = new BusyTables(database);
    List<CompletableFuture<Api.Answer>> busy =
        IntStream.range(0, 8)
            .mapToObj(i -> greedy.postMeanwhile(tables.add(i), BusyTables.FILE))
            .toList();
    until(() -> owner.leases().size() == 8 && tables.loadsAtWork() == 6);

    assertThat(modest.post("free", Csv.rows(1, 1)).status()).isEqualTo(200);

    assertThat(tables.loadsAtWork()).isLessThanOrEqualTo(6);
    tables.letGo();
    assertThat(busy).allMatch(load -> load.join().status() == 200);
  }

  @Test
  void backgroundLoadsAreBoundedForEachTokenAndInAll() throws SQLException {
    owner.post("queue", Csv.rows(1, 1)).load();
    String twoMegabytes = Csv.rows(1, 60_000);
    String[] async = {"Prefer", "respond-async", "Idempotency-Key", "large"};

    try (Connection lock = database.hold("lock table queue in share mode")) {
      greedy.post("queue", twoMegabytes, async).load();
      assertThat(refusal(greedy, twoMegabytes)).contains("OVERLOADED", "task.token.max.bytes");
      assertThat(refusal(greedy, twoMegabytes + twoMegabytes)).contains("TOO_LARGE");
      assertThat(greedy.post("queue", twoMegabytes, async).load().replayed()).isTrue();

      assertThat(refusalOfBatch(3)).isEqualTo("OVERLOADED");
      assertThat(refusalOfBatch(4)).isEqualTo("TOO_LARGE");

      IntStream.range(0, 2).forEach(i -> greedy.accept("queue", Csv.rows(1, 1)));
      assertThat(refusal(greedy, Csv.rows(1, 1))).contains("OVERLOADED", "task.token.max.loads");

      IntStream.range(0, 2).forEach(i -> modest.accept("queue", Csv.rows(1, 1)));
      assertThat(refusal(owner, Csv.rows(1, 1))).contains("OVERLOADED", "berth.task.max.loads");
    }

    until(() -> database.count("queue") == 60_005);
    until(() -> database.count("berth_load where finished_at is null") == 0);
    String id = greedy.accept("queue", twoMegabytes).id();
    until(() -> greedy.status(id).status().finished() && owner.leases().isEmpty());
  }

  private static String refusal(Api sender, String file) {
    Problem problem = sender.post("queue", file, "Prefer", "respond-async").problem();
    return problem.code() + " " + problem.detail();
  }

  private String refusalOfBatch(int tables) {
    List<String> parts =
        IntStream.range(0, tables).mapToObj(i -> Forms.part("t" + i, "t.csv", "id\n1\n")).toList();
    return greedy.batchMeanwhile("", parts, "Prefer", "respond-async").join().problem().code();
  }

  private int loadsInFlight() {
    return ((Number) owner.get("v1/node").json().get("loads")).intValue();
  }
}
