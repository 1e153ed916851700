package dev.berth.input;

import dev.berth.table.Column;
import java.util.List;

/**
 * How a file's columns map onto a table's.
 *
 * @param columns the columns of every row, in the row's order, with the types they will have
 * @param sources each column's heading in the file
 * @param key the key columns: a new table's primary key, and what an upsert or delete matches on
 * @param added those of {@code columns} that an existing table must first gain
 * @param widened those of {@code columns} whose type an existing table must first change
 * @param declared those of {@code columns} whose type Berth inferred, and the load now declares
 */
public record Plan(
    List<Column> columns,
    List<String> sources,
    List<String> key,
    List<Column> added,
    List<Column> widened,
    List<Column> declared) {

  public boolean altersTable() {
    return !added.isEmpty() || !widened.isEmpty() || !declared.isEmpty();
  }
}
