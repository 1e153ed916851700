package dev.berth.database;

import dev.berth.table.TableName;
import java.util.List;

/**
 * The rows of a table that a statement deletes or updates.
 *
 * @param rows a FROM clause that yields them as {@code t}, and their new values as {@code s}
 * @param columns the columns that an update sets
 */
public record Change(TableName table, Operation kind, String rows, List<String> columns) {
  /** What becomes of the rows. */
  public enum Operation {
    DELETE_ALL,
    DELETE,
    UPDATE
  }

  public boolean deletes() {
    return kind != Operation.UPDATE;
  }
}
