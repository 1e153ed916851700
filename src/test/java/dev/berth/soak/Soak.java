package dev.berth.soak;

import static dev.berth.soak.Operation.APPEND;
import static dev.berth.soak.Operation.UPSERT;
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

  /** Takes every mode, and more appends, so that some share a commit. It has no unique key. */
  private final SharedTable contended =
      new SharedTable(
          "soak_contended",
          Stream.concat(Stream.of(Operation.values()), Stream.of(APPEND, APPEND)).toList());

  private final SharedTable besideOutsider = new SharedTable("soak_upserted", List.of(UPSERT));
  private final List<SoleSender> soleSenders;
  private final Journal journal;
  private final PoolCheck poolCheck;

  private Soak(Server server, Cluster cluster, Workers workers, Random random) {
    this.server = server;
    this.cluster = cluster;
    this.workers = workers;
    this.random = random;
    server.createTable(contended.name, "id bigint, stamp bigint");
    server.database.run("create index by_id on " + contended.name + " (id)");
    server.createTable(besideOutsider.name, "id bigint primary key, stamp bigint");
    journal = new Journal(server, ledger, List.of(contended, besideOutsider));
    poolCheck = new PoolCheck(server);
    soleSenders =
        Stream.of("soak_a", "soak_b")
            .map(prefix -> new SoleSender(prefix, server, client(cluster.nodes)))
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
    for (SharedTable table :
        List.of(contended, contended, contended, contended, besideOutsider, besideOutsider)) {
      Client client = client(cluster.nodes);
      workers.repeat(() -> table.send(client), 300, client.random());
    }
    soleSenders.forEach(sender -> workers.repeat(sender, 200, fork()));
    workers.repeat(new OutsideWriter(besideOutsider.name, server, fork()), 100, fork());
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
    contended.verify(server);
    besideOutsider.verify(server);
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
