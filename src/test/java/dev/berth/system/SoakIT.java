package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.Redis;
import dev.berth.testing.TestDatabase;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Three nodes under eight writers, while nodes are killed and frozen and the database and Redis
 * restart. Set {@code soak.faults} and {@code soak.seed} for a longer run.
 */
class SoakIT {
  private static final long SEED = Long.getLong("soak.seed", 1);

  private enum Fault {
    KILL_NODE,
    FREEZE_NODE,
    RESTART_DATABASE,
    FLUSH_REDIS,
    RESTART_REDIS
  }

  private final Random random = new Random(SEED);
  private final List<NodeProcess> nodes = new ArrayList<>();
  private final Map<Fault, Integer> caused = new EnumMap<>(Fault.class);

  @AfterEach
  void stop() {
    nodes.forEach(NodeProcess::close);
  }

  @Test
  void everyAcknowledgedLoadIsThereOnceAndNoneInPart() {
    try (Postgres postgres = Postgres.start();
        Redis redis = Redis.start()) {
      TestDatabase database = postgres.newDatabase();
      for (int i = 0; i < 3; i++) {
        // The lease is short enough for a freeze to outlast it. One node goes straight to SQL.
        nodes.add(
            new NodeProcess(database)
                .with("BERTH_LEASE_DURATION", "3s")
                .with("BERTH_TASK_ATTEMPTS", "100")
                .with("BERTH_LEASE_REDIS", i == 0 ? "" : redis.url()));
      }
      NodeProcess.startAll(nodes.toArray(NodeProcess[]::new));
      try (Soak soak = new Soak(nodes.stream().map(NodeProcess::api).toList(), SEED)) {
        for (Fault fault : schedule(Integer.getInteger("soak.faults", 7))) {
          int before = soak.acknowledged();
          until(() -> soak.acknowledged() > before + 10);
          cause(fault, postgres, redis);
        }

        System.out.println(
            "Soak with seed " + SEED + " and faults " + caused + ": " + soak.verify(database));
      }
      nodes.forEach(node -> assertThat(node.log()).doesNotContain("failed unexpectedly"));
    }
  }

  /** Rounds of every kind of fault, those of nodes twice, each round shuffled. */
  private List<Fault> schedule(int faults) {
    List<Fault> schedule = new ArrayList<>();
    while (schedule.size() < faults) {
      List<Fault> round = new ArrayList<>(List.of(Fault.values()));
      round.addAll(List.of(Fault.KILL_NODE, Fault.FREEZE_NODE));
      Collections.shuffle(round, random);
      schedule.addAll(round);
    }
    return schedule.subList(0, faults);
  }

  private void cause(Fault fault, Postgres postgres, Redis redis) {
    caused.merge(fault, 1, Integer::sum);
    switch (fault) {
      case KILL_NODE -> {
        NodeProcess node = victim();
        node.kill();
        assertThat(node.log()).doesNotContain("failed unexpectedly");
        node.launch();
      }
      case FREEZE_NODE -> {
        NodeProcess node = victim();
        node.signal("STOP");
        Soak.pause(random.nextInt(1000, 5000));
        node.signal("CONT");
      }
      case RESTART_DATABASE -> {
        postgres.crash();
        postgres.launch();
      }
      case FLUSH_REDIS -> redis.flushAll();
      case RESTART_REDIS -> redis.restart();
    }
  }

  /** One of at least two nodes that are serving, so that another can take over from it. */
  private NodeProcess victim() {
    int choice = random.nextInt(6);
    until(() -> serving().size() >= 2);
    List<NodeProcess> serving = serving();
    return serving.get(choice % serving.size());
  }

  private List<NodeProcess> serving() {
    return nodes.stream()
        .filter(
            node ->
                node.api()
                    .send("GET", "health/live", BodyPublishers.noBody())
                    .handle((up, down) -> up != null)
                    .join())
        .toList();
  }
}
