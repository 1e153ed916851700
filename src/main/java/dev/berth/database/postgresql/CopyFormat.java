package dev.berth.database.postgresql;

import dev.berth.table.Row;

/** One of COPY's wire formats. */
interface CopyFormat {
  String name();

  default void start(CopyBuffer out) {}

  /** Writes the row that is {@code number}th in the stream. */
  void write(Row row, long number, CopyBuffer out);

  default void end(CopyBuffer out) {}
}
