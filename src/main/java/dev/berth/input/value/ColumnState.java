package dev.berth.input.value;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What one column's converters share, whichever type the column has at the moment. */
final class ColumnState {
  final ValueRules rules;
  final DecimalMarks marks;
  final DateOrders orders;
  private final Map<Remark, long[]> counts = new EnumMap<>(Remark.class);

  ColumnState(ValueRules rules) {
    this.rules = rules;
    this.marks = new DecimalMarks(rules.decimalComma(), rules.separator().equals(","));
    this.orders = new DateOrders();
  }

  void count(Remark remark) {
    counts.computeIfAbsent(remark, unused -> new long[1])[0]++;
  }

  void clearCounts() {
    counts.clear();
  }

  void addNotes(String column, List<String> notes) {
    counts.forEach((remark, count) -> notes.add(remark.note(column, count[0])));
  }
}
