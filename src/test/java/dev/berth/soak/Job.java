package dev.berth.soak;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One table's load, alone or in a batch, however often it is sent. Its number names its files. */
record Job(int number, String table, Operation operation, boolean background, List<Row> rows) {
  /** The rows in their order, cut into this many files. */
  List<String> files(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> file(rows.subList(rows.size() * i / count, rows.size() * (i + 1) / count)))
        .toList();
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

  private static String file(List<Row> rows) {
    return rows.stream()
        .map(row -> row.id() + "," + row.stamp() + "\n")
        .collect(joining("", "id,stamp\n", ""));
  }
}
