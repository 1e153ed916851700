package dev.berth.input;

import dev.berth.input.value.ColumnReader;
import dev.berth.table.Column;

/**
 * One of the file's columns, with what has been learnt about it.
 *
 * @param index its place in the file
 */
record Field(int index, Binding binding, ColumnReader reader) {

  /** The column that it fills, with the type that its values have called for so far. */
  Column column() {
    Column existing = binding.existing();
    return existing != null
        ? existing.withType(reader.type())
        : new Column(binding.name(), reader.type(), !binding.key(), Column.Fill.NULL);
  }

  boolean needsValue() {
    return binding.key() || !column().nullable();
  }
}
