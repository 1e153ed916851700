package dev.berth.load.write;

import dev.berth.database.Quoting;
import dev.berth.database.Session;
import dev.berth.input.Plan;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.RowSink;
import dev.berth.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers for the identity columns that a dry run's file leaves out. The database would draw them
 * from its sequences, which no rollback moves back.
 *
 * @param starts the largest value now in each of the columns
 */
record StandInIds(List<Column> columns, Map<String, Long> starts) {
  static final StandInIds NONE = new StandInIds(List.of(), Map.of());

  static StandInIds of(Session session, Quoting quote, Table table, Plan plan) {
    List<String> given = plan.columns().stream().map(Column::name).toList();
    List<Column> columns =
        table.columns().stream()
            .filter(
                column ->
                    column.fill() == Column.Fill.IDENTITY
                        && column.type().kind() == Kind.BIGINT
                        && !given.contains(column.name()))
            .toList();
    Map<String, Long> starts = new LinkedHashMap<>();
    for (Column column : columns) {
      String sql = "select max(" + quote.of(column.name()) + ") from " + quote.of(table.name());
      starts.put(column.name(), session.one(sql, row -> row.getLong(1)));
    }
    return new StandInIds(columns, starts);
  }

  /** The plan's columns, then these. */
  List<Column> after(List<Column> planned) {
    List<Column> all = new ArrayList<>(planned);
    all.addAll(columns);
    return all;
  }

  /** A sink for rows of the given width that passes them on with their numbers. */
  RowSink numbering(int width, RowSink sink) {
    if (columns.isEmpty()) {
      return sink;
    }
    Row wider = new Row(width + columns.size());
    long[] next = starts.values().stream().mapToLong(Long::longValue).toArray();
    return row -> {
      wider.copyFrom(row);
      for (int i = 0; i < next.length; i++) {
        wider.setLong(width + i, ++next[i]);
      }
      sink.accept(wider);
    };
  }
}
