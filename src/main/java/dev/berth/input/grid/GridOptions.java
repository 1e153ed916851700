package dev.berth.input.grid;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the sender said about where a file's table is. Null stands for nothing said.
 *
 * @param skipRows the lines at the top to pass over, blank ones included
 * @param header whether the first row names the columns
 * @param columns names for the file's columns; empty if not given
 * @param skipFooter the rows at the end to pass over, not counting blank ones and comments
 * @param comment what a line starts with that is no row
 */
public record GridOptions(
    @Nullable Long skipRows,
    @Nullable Boolean header,
    List<String> columns,
    @Nullable Integer headerRows,
    @Nullable Integer skipFooter,
    @Nullable String comment,
    boolean padsShortRows) {

  /** These options with an answer to whether there is a header, unless they give one. */
  public GridOptions orHeader(boolean present) {
    return header != null
        ? this
        : new GridOptions(
            skipRows, present, columns, headerRows, skipFooter, comment, padsShortRows);
  }

  public long linesToSkip() {
    return skipRows == null ? 0 : skipRows;
  }

  public boolean deniesHeader() {
    return Boolean.FALSE.equals(header);
  }

  int footerRows() {
    return skipFooter == null ? 0 : skipFooter;
  }
}
