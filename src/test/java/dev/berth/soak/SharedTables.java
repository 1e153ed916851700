package dev.berth.soak;

import static dev.berth.soak.Operation.APPEND;
import static dev.berth.soak.Operation.DELETE;
import static dev.berth.soak.Operation.UPSERT;

import dev.berth.wire.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The tables that senders contend for, and the loads and batches that they send there. */
final class SharedTables {
  /** Takes every mode, and more appends, so that some share a commit. It has no unique key. */
  final SharedTable contended =
      new SharedTable(
          "soak_contended",
          Stream.concat(Stream.of(Operation.values()), Stream.of(APPEND, APPEND)).toList());

  final SharedTable besideOutsider = new SharedTable("soak_upserted", List.of(UPSERT));

  // Each takes by itself only the modes that cannot break the foreign key between them.
  private final SharedTable parent = new SharedTable("soak_parent", List.of(APPEND, UPSERT));
  private final SharedTable child = new SharedTable("soak_child", List.of(DELETE));

  final List<SharedTable> all = List.of(contended, besideOutsider, parent, child);

  SharedTables(Server server) {
    String keyed = "id bigint primary key, stamp bigint";
    server.createTable(contended.name, "id bigint, stamp bigint");
    server.database.run("create index by_id on " + contended.name + " (id)");
    server.createTable(besideOutsider.name, keyed);
    server.createTable(parent.name, keyed);
    server.createTable(
        child.name, keyed + ", foreign key (id) references " + parent.name + " (id)");
  }

  /**
   * Sends a load, mostly to the sender's usual table, and at times in a batch. A few are given up
   * after one try: they may commit, but only whole and once.
   */
  void send(SharedTable usual, Client client) {
    Random random = client.random();
    Ledger ledger = client.ledger();
    SharedTable table = random.nextInt(6) == 0 ? all.get(random.nextInt(all.size())) : usual;
    Request request = atTimesInBatch(table.open(ledger, inBackground(random), random), client);
    if (random.nextInt(20) == 0) {
      ledger.count("requests given up", client.sendOnce(request).isPresent() ? 0 : 1);
      return;
    }
    Batch answer = client.send(request);
    // Not waiting builds a backlog, and waiting at times bounds it.
    if (random.nextBoolean()) {
      client.await(request, answer);
    }
  }

  static boolean inBackground(Random random) {
    return random.nextInt(4) == 0;
  }

  /** One load in four is joined by loads into one or two other tables. */
  Request atTimesInBatch(Job first, Client client) {
    Random random = client.random();
    List<Job> jobs = new ArrayList<>(List.of(first));
    if (random.nextInt(4) == 0) {
      jobs.addAll(companionsOf(first, client.ledger(), random));
    }
    return client.ledger().expectTogether(Request.of(jobs, random));
  }

  private List<Job> companionsOf(Job first, Ledger ledger, Random random) {
    List<SharedTable> others = new ArrayList<>(all);
    others.removeIf(table -> table.name.equals(first.table()));
    if (others.containsAll(List.of(parent, child)) && random.nextInt(3) == 0) {
      // With the same ids in both, every mode keeps the key, but only in the right order.
      Operation operation = Operation.any(random);
      Job ofParent = parent.open(ledger, operation, first.background(), random);
      ledger.count("batches of parent and child", 1);
      return List.of(ofParent, ledger.openLike(ofParent, child.name));
    }
    Collections.shuffle(others, random);
    return others.stream()
        .limit(random.nextInt(1, 3))
        .map(table -> table.open(ledger, first.background(), random))
        .toList();
  }
}
