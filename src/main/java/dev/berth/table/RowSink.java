package dev.berth.table;

/** Takes a load's rows, one at a time. */
@FunctionalInterface
public interface RowSink {

  /** Takes a row, which the caller overwrites once this returns. */
  void accept(Row row);
}
