package dev.berth.database;

import dev.berth.table.Row;
import dev.berth.table.RowSink;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** Streams rows into a table. Its session can do nothing else until it is finished or closed. */
public interface RowWriter extends RowSink, AutoCloseable {

  /** The refusal of a value that the database would not store as it is. */
  static Refusal wouldChange(Row row, String column, String finding) {
    return new Refusal(
            Code.INVALID_VALUE,
            "Line %s, column %s: the value %s. Correct it, or change the column's type."
                .formatted(row.line(), column, finding))
        .atLine(row.line())
        .inColumn(column);
  }

  /** Sends what is left, and returns how many rows the table took. */
  long finish();

  /** Gives up an unfinished write, after which the transaction must be rolled back. Never fails. */
  @Override
  void close();
}
