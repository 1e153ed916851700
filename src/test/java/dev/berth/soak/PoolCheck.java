package dev.berth.soak;

import static dev.berth.testing.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.NodeProcess;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Shows that a node has lost no connection of its pool, by holding a load on each at once. */
final class PoolCheck {
  private static final int POOL_SIZE = 8;
  private static final List<String> TABLES =
      IntStream.range(0, POOL_SIZE).mapToObj(i -> "gated_" + i).toList();

  private final Server server;

  PoolCheck(Server server) {
    this.server = server;
    for (String table : TABLES) {
      server.createTable(table, "id bigint primary key, stamp bigint");
      server.createTrigger(table, "insert", server.waitAtGate());
    }
  }

  /** Takes a client that knows only this node. */
  void assertServes(NodeProcess node, Client client) {
    node.awaitReady();
    List<CompletableFuture<Void>> loads =
        unchecked(
            () -> {
              try (Connection gate = server.database.hold(server.closeGate())) {
                List<CompletableFuture<Void>> sent =
                    TABLES.stream()
                        .map(table -> client.workers().meanwhile(() -> load(table, client)))
                        .toList();
                await()
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(
                        () ->
                            assertThat(server.sessionsAtGate())
                                .as("loads that %s runs at once", node.url())
                                .isEqualTo(POOL_SIZE));
                return sent;
              }
            });
    loads.forEach(CompletableFuture::join);
    client.workers().assertNoneFailed();
  }

  private static void load(String table, Client client) {
    Job job = client.ledger().open(table, Operation.APPEND, 1, 1, false, client.random());
    assertThat(client.send(Request.of(List.of(job), client.random())).loads().get(0).rowsLoaded())
        .isOne();
  }
}
