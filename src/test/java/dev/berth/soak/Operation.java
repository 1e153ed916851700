package dev.berth.soak;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** The model: what a load in each mode does to a table. Senders draw on every constant. */
enum Operation {
  APPEND(Ids.UNUSED) {
    @Override
    long apply(List<Row> file, Map<Long, Long> table) {
      return UPSERT.apply(file, table);
    }
  },
  REPLACE(Ids.DISTINCT) {
    @Override
    long apply(List<Row> file, Map<Long, Long> table) {
      table.clear();
      return APPEND.apply(file, table);
    }
  },
  UPSERT(Ids.REPEATING) {
    @Override
    long apply(List<Row> file, Map<Long, Long> table) {
      file.forEach(row -> table.put(row.id(), row.stamp()));
      return writes(file).size();
    }
  },
  DELETE(Ids.REPEATING) {
    @Override
    long apply(List<Row> file, Map<Long, Long> table) {
      long before = table.size();
      file.forEach(row -> table.remove(row.id()));
      return before - table.size();
    }

    @Override
    Collection<Row> writes(List<Row> file) {
      return List.of();
    }
  };

  /** The ids of a file: its own, or drawn from a range that the table's other loads use too. */
  enum Ids {
    UNUSED,
    DISTINCT,
    REPEATING
  }

  static final List<Operation> ALL = List.of(values());

  final Ids ids;

  Operation(Ids ids) {
    this.ids = ids;
  }

  static Operation any(Random random) {
    return ALL.get(random.nextInt(ALL.size()));
  }

  /** Changes a table of stamps by id, and returns the load's {@code rows_loaded}. */
  abstract long apply(List<Row> file, Map<Long, Long> table);

  /** The rows that the load inserts or updates, each once. */
  Collection<Row> writes(List<Row> file) {
    Map<Long, Row> last = new LinkedHashMap<>();
    file.forEach(row -> last.put(row.id(), row));
    return last.values();
  }

  String mode() {
    return name().toLowerCase(Locale.ROOT);
  }
}
