package dev.berth.database;

import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a {@link RowWriter} writes.
 *
 * @param columns the columns of each row, in its order
 * @param numbered whether each row's place, from 1, also goes into the column {@link #ROW_NUMBER}
 */
public record WriteTarget(TableName table, List<Column> columns, boolean numbered) {
  public static final String ROW_NUMBER = "berth row number";

  /** The names of all that is written, in order. */
  public List<String> names() {
    List<String> names = new ArrayList<>(columns.stream().map(Column::name).toList());
    if (numbered) {
      names.add(ROW_NUMBER);
    }
    return names;
  }
}
