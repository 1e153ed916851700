package dev.berth.soak;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row of any soak table. Its stamp is its load's number in millions, plus its line. */
record Row(long id, long stamp) {
  static List<Row> of(Map<Long, Long> table) {
    return table.entrySet().stream().map(row -> new Row(row.getKey(), row.getValue())).toList();
  }

  /** Compares in any order, in linear time, and shows only the first differences. */
  static void assertSame(String what, Collection<Row> actual, Collection<Row> expected) {
    Map<Row, Integer> surplus = new HashMap<>();
    actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
    expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    if (!surplus.isEmpty()) {
      throw new AssertionError(
          "%s: %d rows differ from the model. Too many (+) or too few (-): %s"
              .formatted(what, surplus.size(), surplus.entrySet().stream().limit(10).toList()));
    }
  }
}
