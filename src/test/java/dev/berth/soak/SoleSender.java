package dev.berth.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Load;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * Has a table to itself, with no trigger on it, and compares it with the model after every load.
 * Every few loads it drops the table, and has a load create the next. Some of its loads go in a
 * batch with shared tables.
 */
final class SoleSender implements Runnable {
  private static final List<Operation> CREATING =
      Operation.ALL.stream().filter(each -> each != Operation.DELETE).toList();

  private final String prefix;
  private final Server server;
  private final SharedTables shared;
  private final Client client;
  private final Random random;
  private final Map<Long, Long> model = new HashMap<>();
  private int generation;

  SoleSender(String prefix, Server server, SharedTables shared, Client client) {
    this.prefix = prefix;
    this.server = server;
    this.shared = shared;
    this.client = client;
    random = client.random();
  }

  @Override
  public void run() {
    if (generation == 0 || random.nextInt(6) == 0) {
      create();
    } else {
      load(open(Operation.any(random)));
    }
    verify();
  }

  void verify() {
    server.assertHolds(table(), model);
  }

  String table() {
    return prefix + generation;
  }

  private void create() {
    if (generation > 0) {
      verify();
      server.drop(table());
    }
    generation++;
    model.clear();
    Job first = open(CREATING.get(random.nextInt(CREATING.size())));
    if (first.operation() == Operation.APPEND || first.operation() == Operation.UPSERT) {
      // An append races it for the table. Their ids differ, so either order leaves the same rows.
      Job rival = open(Operation.APPEND);
      CompletableFuture<Void> race = client.workers().meanwhile(() -> load(rival));
      load(first);
      race.join();
    } else {
      load(first);
    }
    client.ledger().count("new tables", 1);
  }

  /** A few are large enough to be spooled, and to last through a fault. */
  private Job open(Operation operation) {
    int size = random.nextInt(12) == 0 ? random.nextInt(10_000, 60_000) : random.nextInt(1, 300);
    return client
        .ledger()
        .open(
            table(),
            operation,
            size,
            Math.max(400, size),
            SharedTables.inBackground(random),
            random);
  }

  private void load(Job job) {
    Request request = shared.atTimesInBatch(job, client);
    Load load =
        client.await(request, client.send(request)).loads().stream()
            .filter(each -> each.table().equals(job.table()))
            .findFirst()
            .orElseThrow();
    client
        .ledger()
        .count("new tables in batches", request.isBatch() && load.tableCreated() ? 1 : 0);
    synchronized (model) {
      assertThat(load.rowsLoaded()).as("rows_loaded of %s", job).isEqualTo(job.applyTo(model));
    }
  }
}
