package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A real Galera cluster of one member. */
class GaleraIT {
  private static final Path PROVIDER = Path.of("/usr/lib/galera/libgalera_smm.so");

  @Test
  void nodeRefusesToStartAndSaysWhy() {
    if (!Files.exists(PROVIDER)) {
      Programs.skip("galera-4 is not installed");
    }
    try (MariaDb server =
        MariaDb.startMariaDb(
            "--wsrep-on=ON",
            "--wsrep-provider=" + PROVIDER,
            "--wsrep-cluster-address=gcomm://",
            "--wsrep-node-address=127.0.0.1",
            "--wsrep-provider-options=gcache.size=8M;gmcast.listen_addr=tcp://127.0.0.1:"
                + Programs.freePort(),
            "--binlog-format=ROW")) {
      TestDatabase database = server.newDatabase();
      try (NodeProcess node = new NodeProcess(database).launch()) {
        assertThat(node.awaitExit()).isEqualTo(78);
        assertThat(node.log()).containsPattern("Berth cannot start: .*Galera");
        assertThat(database.column("show tables")).isEmpty();
      }
    }
  }
}
