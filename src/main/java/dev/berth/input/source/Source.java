package dev.berth.input.source;

import dev.berth.table.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of some format, which can be read from its start any number of times. */
public interface Source {

  /** The headings of the file's columns, as far as it has been read. Later ones are appended. */
  List<String> headings();

  /** Starts a pass over the rows. */
  Records records();

  /** Whether any row may bring another heading. */
  default boolean mayGainHeadings() {
    return false;
  }

  /** The kind that the file declares for a column, if its format has types. */
  default @Nullable Kind declaredKind(int field) {
    return null;
  }

  default boolean isCommaSeparated() {
    return false;
  }

  /** Whether the file holds nothing at all, not even a header or an empty array. */
  default boolean isEmpty() {
    return false;
  }

  /** What was decided about the file's layout. */
  default List<String> notes() {
    return List.of();
  }
}
