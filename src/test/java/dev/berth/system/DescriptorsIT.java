package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.RawRequest;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node under a low limit of open files. */
class DescriptorsIT {
  private static TestDatabase database;
  private static NodeProcess node;

  @BeforeAll
  static void start() {
    database = Postgres.shared().newDatabase();
    node = new NodeProcess(database).withOpenFiles(1024).start();
  }

  @AfterEach
  void everyDescriptorComesBack() {
    until(() -> state().get("watchers").equals(0) && state().get("loads").equals(0));
    assertThat(node.log()).doesNotContain("Too many open files");
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void twoThousandWatchersCrowdOutNoLoad() throws IOException {
    List<RawRequest> admitted = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      RawRequest watcher = RawRequest.watcher(node);
      int status = watcher.status();
      assertThat(status).isIn(101, 503);
      admitted.add(watcher);
      if (i % 250 == 0) {
        assertThat(node.api().post("crowded", Csv.rows(i, 20_000)).status()).isEqualTo(200);
      }
    }

    assertThat(state().get("watchers")).isEqualTo(granted("watchers"));
    Load load = node.api().accept("crowded", Csv.rows(1, 1));
    assertThat(Cli.run(node.url(), "status", load.id(), "--wait").exit()).isZero();
    for (RawRequest watcher : admitted) {
      watcher.close();
    }
  }

  @Test
  void loadPastTheGrantIsRefusedWithATimeToComeBack() throws IOException {
    String spooled = Csv.rows(1, 6000);
    List<RawRequest> uploads = new ArrayList<>();
    for (int i = 0; i < granted("loads"); i++) {
      uploads.add(RawRequest.upload(node, "full", spooled.length() + 1).send(spooled));
    }
    until(() -> state().get("loads").equals(granted("loads")));

    Api.Answer refused = node.api().post("full", Csv.rows(1, 1));

    assertThat(refused.problem().code()).isEqualTo("OVERLOADED");
    assertThat(refused.header("Retry-After")).isNotEmpty();
    assertThat(node.api().get("v1/tables").status()).isEqualTo(200);
    for (RawRequest upload : uploads) {
      upload.close();
    }
  }

  @Test
  void watcherThatDoesNotReadIsDropped() throws IOException {
    String id = node.api().post("noisy", Csv.rows(1, 1)).load().id();
    try (RawRequest deaf = RawRequest.watcher(node)) {
      assertThat(deaf.status()).isEqualTo(101);
      database.run(
          "update berth_load set report = '{\"columns\":[],\"notes\":[\"' || repeat('x', 1000000) || '\"]}' where id = '"
              + id
              + "'");

      until(
          () -> {
            database.run(
                "update berth_load set bytes = bytes + 1, updated_at = 1000 * date_part('epoch', now()) where id = '"
                    + id
                    + "'");
            assertThat(node.api().post("noisy", Csv.rows(1, 1)).status()).isEqualTo(200);
            return state().get("watchers").equals(0);
          });
    }
  }

  @Test
  void splitIsLoggedAndFitsTheLimit() {
    Map<?, ?> split = (Map<?, ?>) state().get("descriptors");

    assertThat(split.get("limit")).isEqualTo(1024);
    assertThat((int) split.get("reserved") + 2 * granted("loads") + granted("watchers"))
        .isEqualTo(1024);
    assertThat(node.log()).contains("Descriptors: limit 1024");
  }

  @Test
  void limitTooLowForOneLoadStopsTheStart() {
    try (NodeProcess starved = new NodeProcess().withOpenFiles(200).launch()) {
      assertThat(starved.awaitExit()).isNotZero();
      assertThat(starved.log()).hasLineCount(1).contains("ulimit -n");
    }
  }

  private static Map<String, Object> state() {
    return node.api().get("v1/node").json();
  }

  private static int granted(String name) {
    return ((List<?>) ((Map<?, ?>) state().get("descriptors")).get("claims"))
        .stream()
            .map(claim -> (Map<?, ?>) claim)
            .filter(claim -> claim.get("name").equals(name))
            .mapToInt(claim -> (int) claim.get("granted"))
            .sum();
  }
}
