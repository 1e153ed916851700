package dev.berth.input.value;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What one column's converters share, whichever type the column has at the moment. */
final class ColumnState {
  final ValueRules rules;

  /** Whether the column has its type only because an earlier file suggested it. */
  final boolean inferred;

  final DecimalMarks marks;
  final DateOrders orders = new DateOrders();
  final Evidence evidence = new Evidence();
  private final Map<Remark, long[]> counts = new EnumMap<>(Remark.class);
  private final Map<Remark, String> examples = new EnumMap<>(Remark.class);
  private String unit = "";

  ColumnState(ValueRules rules, boolean inferred) {
    this.rules = rules;
    this.inferred = inferred;
    this.marks = new DecimalMarks(rules.decimalComma(), rules.separator());
  }

  /**
   * Whether a number's currency or percent sign, if it has one, is that of the first to have one.
   */
  boolean keepsTo(String given) {
    if (unit.isEmpty()) {
      unit = given;
    }
    return given.isEmpty() || given.equals(unit);
  }

  void count(Remark remark) {
    counts.computeIfAbsent(remark, unused -> new long[1])[0]++;
  }

  /** Counts a value, and keeps the first for the note to show. */
  void count(Remark remark, Cell cell) {
    count(remark);
    if (!examples.containsKey(remark)) {
      examples.put(remark, cell.start(Cell.SHOWN_CHARACTERS).strip());
    }
  }

  void clearCounts() {
    counts.clear();
    examples.clear();
  }

  void addNotes(String column, List<String> notes) {
    counts.forEach(
        (remark, count) ->
            notes.add(remark.note(column, count[0], examples.getOrDefault(remark, ""), rules)));
  }
}
