package dev.berth.database;

import dev.berth.table.RowSink;

/** Streams rows into a table. Its session can do nothing else until it is finished or closed. */
public interface RowWriter extends RowSink, AutoCloseable {

  /** Sends what is left, and returns how many rows the table took. */
  long finish();

  /** Gives up an unfinished write, after which the transaction must be rolled back. Never fails. */
  @Override
  void close();
}
