package dev.berth.soak;

import static dev.berth.testing.Programs.unchecked;
import static dev.berth.testing.Waits.pause;
import static dev.berth.testing.Waits.until;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.Redis;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Three nodes and their Redis, and how each fault is done to them. */
final class Cluster implements AutoCloseable {
  private static final int LEASE_MILLIS = 3000;

  final List<NodeProcess> nodes;
  private final Redis redis = Redis.start();
  private final Server server;
  private final Random random;
  private final Path logs;

  Cluster(Server server, Random random) {
    this.server = server;
    this.random = random;
    logs = unchecked(() -> Files.createTempDirectory(Path.of("target"), "soak-logs-"));
    // One node goes straight to SQL.
    nodes =
        Stream.of(redis.url(), redis.url(), "")
            .map(
                url ->
                    new NodeProcess(server.database)
                        .with("BERTH_LEASE_DURATION", LEASE_MILLIS + "ms")
                        .with("BERTH_TASK_ATTEMPTS", "100")
                        .with("BERTH_LEASE_REDIS", url))
            .toList();
    NodeProcess.startAll(nodes.toArray(NodeProcess[]::new));
  }

  void cause(Fault fault) {
    switch (fault) {
      case KILL_SOME_CONNECTIONS -> killConnections(() -> port -> random.nextInt(3) == 0);
      case KILL_CONNECTIONS_OF_NODE -> {
        long pid = ready(nodes).pid();
        killConnections(() -> Sockets.localPorts(pid)::contains);
      }
      case FREEZE_NODE_BRIEFLY -> freeze(random.nextInt(100, 1000));
      case FREEZE_NODE_PAST_LEASE -> freeze(LEASE_MILLIS + random.nextInt(200, 1500));
      case KILL_NODE -> replace(NodeProcess::kill);
      case STOP_NODE -> replace(node -> node.signal("TERM"));
      case RESTART_DATABASE -> server.restart();
      case CRASH_DATABASE -> server.crashAndRecover();
      case FLUSH_REDIS -> redis.flushAll();
      case RESTART_REDIS -> redis.restart();
    }
  }

  void assertNoInternalErrors() {
    nodes.forEach(this::assertNoInternalError);
  }

  @Override
  public void close() {
    nodes.forEach(NodeProcess::close);
    redis.close();
    nodes.forEach(this::keepLog);
  }

  /** Chooses by the client's port, and again until there is one to kill. */
  private void killConnections(Supplier<Predicate<Integer>> choice) {
    until(
        () -> {
          Predicate<Integer> byPort = choice.get();
          List<List<String>> chosen =
              server.connections().stream()
                  .filter(connection -> byPort.test(Integer.valueOf(connection.get(1))))
                  .toList();
          chosen.forEach(connection -> server.kill(connection.get(0)));
          return !chosen.isEmpty();
        });
  }

  private void freeze(int millis) {
    NodeProcess node = ready(nodes);
    node.signal("STOP");
    pause(millis);
    node.signal("CONT");
  }

  /** The first node is never replaced, so that whatever the faults leak adds up in it. */
  private void replace(Consumer<NodeProcess> end) {
    NodeProcess node = ready(nodes.subList(1, nodes.size()));
    end.accept(node);
    node.awaitExit();
    assertNoInternalError(node);
    keepLog(node);
    node.launch();
  }

  /** One of the candidates that is ready. */
  private NodeProcess ready(List<NodeProcess> candidates) {
    AtomicInteger next = new AtomicInteger(random.nextInt(candidates.size()));
    // A node's start competes with the loads for the processor.
    await()
        .atMost(Duration.ofMinutes(5))
        .pollDelay(Duration.ZERO)
        .until(() -> isReady(candidates.get(next.incrementAndGet() % candidates.size())));
    return candidates.get(next.get() % candidates.size());
  }

  private static boolean isReady(NodeProcess node) {
    return node.api()
        .send("GET", "health/ready", BodyPublishers.noBody())
        .handle((answer, broken) -> answer != null && answer.status() == 200)
        .join();
  }

  private void assertNoInternalError(NodeProcess node) {
    assertThat(node.log().lines().filter(line -> line.contains("failed unexpectedly")))
        .as("internal errors in %s", logs)
        .isEmpty();
  }

  private void keepLog(NodeProcess node) {
    Path file = logs.resolve("node" + nodes.indexOf(node) + ".log");
    unchecked(() -> Files.writeString(file, node.log(), CREATE, APPEND));
  }
}
