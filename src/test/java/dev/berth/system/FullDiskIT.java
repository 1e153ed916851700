package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The embedded database on a disk of 64 MiB. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FullDiskIT {
  private static final String CLOSED = "its file has closed";

  private static NodeProcess node;
  private static Path disk;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    node = new NodeProcess();
    Path directory = Files.createDirectories(node.dataDir().resolve("db"));
    String mount = Programs.findOrSkip("mount").toString();
    try {
      Programs.run(List.of(mount, "-t", "tmpfs", "-o", "size=64m", "tmpfs", directory.toString()));
    } catch (AssertionError e) {
      Assumptions.abort("This user cannot mount a small disk: " + e.getMessage());
    }
    disk = directory;
    api = node.start().api();
  }

  @AfterAll
  static void stop() {
    node.close();
    if (disk != null) {
      Programs.run(List.of("umount", "--lazy", disk.toString()));
    }
  }

  /** First, while the file has no free space inside it, so that each write needs the disk. */
  @Test
  @Order(1)
  void databaseOpensAgainOnceSpaceIsFreed() throws IOException {
    api.post("kept", Csv.rows(1, 3), "Idempotency-Key", "k").load();
    Path filler = fill();

    // Each refusal writes its lease, which no check for room comes before.
    until(() -> api.post("kept", Csv.rows(4, 1)).status() == 503 && node.log().contains(CLOSED));
    assertThat(api.get("health/live").status()).isEqualTo(200);
    Files.delete(filler);

    until(() -> api.post("kept", Csv.rows(5, 1), "Idempotency-Key", "l").status() == 200);
    assertThat(api.rows("kept")).extracting(row -> row.get(0)).containsExactly("1", "2", "3", "5");
    assertThat(api.post("kept", Csv.rows(1, 3), "Idempotency-Key", "k").load().replayed()).isTrue();
    node.awaitReady();
  }

  @Test
  @Order(2)
  void loadThatWouldFillTheDiskIsRefusedAndTheDatabaseStaysOpen() {
    api.post("t", Csv.rows(1, 1)).load();
    int logged = node.log().length();

    Problem problem = api.post("t", Csv.rows(2, 1_500_000)).problem();

    assertThat(problem.code()).as(problem.detail()).isEqualTo("OVERLOADED");
    assertThat(problem.detail()).contains("no room");
    assertThat(api.post("t?lock_wait=60", Csv.rows(2, 1)).load().rowsLoaded()).isOne();
    assertThat(api.rows("t")).hasSize(2);
    assertThat(node.log().substring(logged)).doesNotContain(CLOSED);
  }

  private static Path fill() {
    Path filler = disk.resolve("filler");
    assertThatIOException()
        .isThrownBy(
            () -> {
              try (OutputStream out = Files.newOutputStream(filler)) {
                for (int mebibytes = 0; mebibytes <= 64; mebibytes++) {
                  out.write(new byte[1 << 20]);
                }
              }
            });
    return filler;
  }
}
