package dev.berth.soak;

import static dev.berth.testing.Waits.pause;
import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.NodeProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** One run: senders load through three nodes while faults come one after another. */
public final class Soak {
  private final Server server;
  private final Cluster cluster;
  private final Workers workers;
  private final Random random;
  private final Ledger ledger = new Ledger();
  private final Map<Fault, Integer> caused = new EnumMap<>(Fault.class);
  private final SharedTables shared;
  private final List<SoleSender> soleSenders;
  private final Journal journal;
  private final PoolCheck poolCheck;

  private Soak(Server server, Cluster cluster, Workers workers, Random random) {
    this.server = server;
    this.cluster = cluster;
    this.workers = workers;
    this.random = random;
    shared = new SharedTables(server);
    journal = new Journal(server, ledger, shared.all);
    poolCheck = new PoolCheck(server);
    soleSenders =
        Stream.of("soak_a", "soak_b")
            .map(prefix -> new SoleSender(prefix, server, shared, client(cluster.nodes)))
            .toList();
  }

  /** Takes {@code postgresql} or {@code mariadb}, a seed, and the number of faults. */
  public static void main(String[] arguments) {
    run(arguments[0], Long.parseLong(arguments[1]), Integer.parseInt(arguments[2]));
  }

  static void run(String database, long seed, int faults) {
    Instant start = Instant.now();
    Random random = new Random(seed);
    List<Fault> schedule = Fault.schedule(faults, random);
    try (Server server = start(database);
        Cluster cluster = new Cluster(server, new Random(random.nextLong()));
        Workers workers = new Workers()) {
      Soak soak = new Soak(server, cluster, workers, random);
      soak.startSenders();
      schedule.forEach(soak::cause);
      soak.verify();
      System.out.printf(
          "Soak on %s with seed %d passed in %d s%n  %d faults %s%n  %s%n",
          database,
          seed,
          Duration.between(start, Instant.now()).toSeconds(),
          faults,
          soak.caused,
          soak.ledger);
    }
  }

  private static Server start(String database) {
    return switch (database) {
      case "postgresql" -> new PostgresServer();
      case "mariadb" -> new MariaDbServer();
      default -> throw new IllegalArgumentException("Not postgresql or mariadb: " + database);
    };
  }

  private void startSenders() {
    for (int i = 0; i < 6; i++) {
      SharedTable usual = i < 4 ? shared.contended : shared.besideOutsider;
      Client client = client(cluster.nodes);
      workers.repeat(() -> shared.send(usual, client), 300, client.random());
    }
    soleSenders.forEach(sender -> workers.repeat(sender, 200, fork()));
    workers.repeat(new OutsideWriter(shared.besideOutsider.name, server, fork()), 100, fork());
  }

  /** Each fault meets a cluster that is loading again. */
  private void cause(Fault fault) {
    int before = ledger.acknowledged();
    until(
        () -> {
          workers.assertNoneFailed();
          return ledger.acknowledged() >= before + 6;
        });
    journal.check();
    pause(random.nextInt(200));
    cluster.cause(fault);
    caused.merge(fault, 1, Integer::sum);
    int total = caused.values().stream().mapToInt(Integer::intValue).sum();
    if (total % 50 == 0) {
      System.err.println(total + " faults, " + ledger.acknowledged() + " loads");
    }
  }

  private void verify() {
    workers.finish();
    cluster.nodes.forEach(node -> poolCheck.assertServes(node, client(List.of(node))));
    until(
        () ->
            server.database.count("berth_load where finished_at is null") == 0
                && server.database.count("berth_hidden") == 0);
    journal.check();
    ledger.assertNoneLost();
    shared.all.forEach(table -> table.verify(server));
    soleSenders.forEach(SoleSender::verify);
    // No hidden table is left, and no late attempt has created a dropped one again.
    assertThat(server.tables())
        .filteredOn(table -> table.matches("berth_new.*|soak_[ab]\\d+"))
        .containsExactlyInAnyOrderElementsOf(soleSenders.stream().map(SoleSender::table).toList());
    workers.assertNoneFailed();
    cluster.assertNoInternalErrors();
  }

  private Client client(List<NodeProcess> nodes) {
    return new Client(nodes.stream().map(NodeProcess::api).toList(), ledger, workers, fork());
  }

  private Random fork() {
    return new Random(random.nextLong());
  }
}
