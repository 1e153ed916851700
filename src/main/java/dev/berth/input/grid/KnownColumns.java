package dev.berth.input.grid;

import java.util.List;

/** What the destination can tell about a file's first row. */
public interface KnownColumns {

  /** Whether any of these headings names a column of the table. */
  boolean namesAny(List<String> headings);

  /** The columns that a file without a header fills, in order; none for a new table. */
  List<String> inOrder();
}
