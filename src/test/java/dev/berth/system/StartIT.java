package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.testing.SilentServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A signal during the start, in front of a database that never answers. */
class StartIT {
  /** Liberty's kernel is up; it is starting the application; Berth waits for its database. */
  @ParameterizedTest
  @ValueSource(strings = {"CWWKE0001I", "CWWKZ0018I", "Berth is listening"})
  void signalEndsTheStart(String logged) throws IOException {
    try (SilentServer database = new SilentServer(Programs.freePort());
        NodeProcess node = new NodeProcess()) {
      node.with("BERTH_DB_URL", "jdbc:postgresql://127.0.0.1:" + database.port() + "/silent")
          .with("BERTH_DB_CONNECT_TIMEOUT", "10m")
          .launch();
      Path log = node.dataDir().resolve("node-" + node.port() + "/berth/logs/messages.log");
      until(() -> Files.exists(log) && Files.readString(log).contains(logged));

      node.signal("TERM");

      // Left to Liberty, the exit would come a minute later, with 143.
      assertThat(node.awaitExit()).as(node.log()).isZero();
    }
  }
}
