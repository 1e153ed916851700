package dev.berth.input;

import dev.berth.input.value.ColumnReader;
import dev.berth.table.Column;
import dev.berth.table.Origin;

/**
 * One of the file's columns, with what has been learnt about it.
 *
 * @param index its place in the file
 */
record Field(int index, Binding binding, ColumnReader reader) {

  /** The column that it fills, with the type that its values have called for so far. */
  Column column() {
    Column existing = binding.existing();
    if (existing != null) {
      return existing.withType(reader.type());
    }
    Origin origin = binding.originIfNew();
    Column made =
        new Column(binding.name(), reader.type(), !binding.key(), Column.Fill.NULL, origin);
    // Only numbers can lose something to a wrong guess, so other columns get no comment for it.
    return made.isInferredNumber() ? made : made.withOrigin(origin.declared());
  }

  boolean needsValue() {
    return binding.key() || !column().nullable();
  }
}
