package dev.berth.input.json;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.berth.input.value.Cell;
import org.jspecify.annotations.Nullable;

/** One key of the rows, or of an object inside them. */
final class Key {
  final int index;
  final @Nullable Key parent;
  final String heading;

  /** The name in the form that Jackson compares with the file's bytes. */
  final SerializedString serialized;

  int field = Keys.NO_FIELD;
  boolean heldObject;
  boolean flattens;

  // Where its value lies in the file, as of the last row that had the key.
  long row;
  Cell.Notation notation = Cell.Notation.NULL;
  long start;
  long end;

  Key(int index, @Nullable Key parent, String name) {
    this.index = index;
    this.parent = parent;
    this.heading = parent == null ? name : parent.heading + Keys.SEPARATOR + name;
    this.serialized = new SerializedString(name);
  }
}
