package dev.berth.input.grid;

import org.jspecify.annotations.Nullable;

/** Moves over the rows between two lines, and passes over blank rows and comments. */
final class Cursor implements AutoCloseable {
  final RowReader rows;
  private final boolean sparse;
  private final @Nullable String comment;
  private final long afterLine;
  private final long beforeLine;
  private long lastLine;
  private long blanks;
  private boolean closed;

  Cursor(Grid grid, GridOptions options, long afterLine, long beforeLine) {
    this.rows = grid.open();
    this.sparse = grid.isSparse();
    this.comment = options.comment();
    this.afterLine = Math.max(afterLine, options.linesToSkip());
    this.beforeLine = beforeLine;
    this.lastLine = this.afterLine;
  }

  boolean next() {
    blanks = 0;
    while (lastLine < beforeLine && rows.next()) {
      long line = rows.line();
      if (line <= afterLine) {
        continue;
      }
      if (sparse) {
        blanks += line - lastLine - 1;
      }
      lastLine = line;
      if (comment != null && rows.isComment(comment)) {
        continue;
      }
      if (!rows.isBlank()) {
        return line < beforeLine;
      }
      blanks++;
    }
    lastLine = beforeLine;
    return false;
  }

  /** How many blank rows lie just above this one. */
  long blanksAbove() {
    return blanks;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      rows.close();
    }
  }
}
