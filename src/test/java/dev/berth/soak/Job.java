package dev.berth.soak;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** One load, however often it is sent. Its number is its key and its file's name. */
record Job(int number, String table, Operation operation, boolean background, List<Row> rows) {
  String target() {
    return table + "?key=id&lock_wait=2&mode=" + operation.mode() + "&file_name=" + number;
  }

  String[] headers() {
    return new String[] {
      "Idempotency-Key", "k" + number, "Prefer", background ? "respond-async" : "none"
    };
  }

  String file() {
    return rows.stream()
        .map(row -> row.id() + "," + row.stamp() + "\n")
        .collect(joining("", "id,stamp\n", ""));
  }

  long applyTo(Map<Long, Long> model) {
    return operation.apply(rows, model);
  }

  @Override
  public String toString() {
    return "load %d (%s %s of %d rows into %s)"
        .formatted(
            number, background ? "background" : "direct", operation.mode(), rows.size(), table);
  }
}
