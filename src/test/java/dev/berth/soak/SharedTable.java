package dev.berth.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A table that several senders contend for. The {@link Journal} says in which order their loads
 * committed, and each commit must have changed exactly what the model says.
 */
final class SharedTable {
  static final int IDS = 400;

  final String name;
  private final List<Operation> operations;
  private final Map<Long, Long> contents = new HashMap<>();
  private final List<Journal.Entry> changes = new ArrayList<>();
  private final Map<Job, Long> loads = new LinkedHashMap<>();

  SharedTable(String name, List<Operation> operations) {
    this.name = name;
    this.operations = operations;
  }

  /** Makes up a load in one of the table's modes. */
  Job open(Ledger ledger, boolean background, Random random) {
    return open(ledger, operations.get(random.nextInt(operations.size())), background, random);
  }

  Job open(Ledger ledger, Operation operation, boolean background, Random random) {
    int size = random.nextInt(30) == 0 ? random.nextInt(500, 2000) : random.nextInt(1, 60);
    return ledger.open(name, operation, size, IDS, background, random);
  }

  /** Takes the journal's next change of a row. */
  void changed(Journal.Entry change) {
    if (!loads.isEmpty()) {
      checkCommit();
    }
    changes.add(change);
  }

  /** Takes the journal's next load. Appends that share a commit follow the rows of them all. */
  void committed(Job job, long rowsLoaded) {
    loads.put(job, rowsLoaded);
  }

  /** Checks the changes since the last call against the loads that made them. */
  void checkCommit() {
    Map<Long, Long> model = new HashMap<>(contents);
    List<Row> expected = new ArrayList<>();
    loads.forEach(
        (job, loaded) -> {
          assertThat(loaded).as("rows_loaded of %s", job).isEqualTo(job.applyTo(model));
          expected.addAll(job.operation().writes(job.rows()));
        });
    List<Journal.Entry> own = changes.stream().filter(change -> !change.outside()).toList();
    Row.assertSame(
        "The rows that " + loads.keySet() + " wrote to " + name,
        own.stream().filter(change -> !change.deleted()).map(Journal.Entry::row).toList(),
        expected);

    changes.forEach(change -> change.applyTo(contents));
    // The outside writer may come before or after a load, key by key.
    if (own.size() == changes.size()) {
      Row.assertSame(name + " after " + loads.keySet(), Row.of(contents), Row.of(model));
    } else {
      assertThat(own).as("changes of %s", loads.keySet()).noneMatch(Journal.Entry::deleted);
    }
    changes.clear();
    loads.clear();
  }

  void verify(Server server) {
    server.assertHolds(name, contents);
  }
}
