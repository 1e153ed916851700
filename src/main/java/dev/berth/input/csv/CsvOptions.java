package dev.berth.input.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the sender said about a CSV file.
 *
 * @param delimiter null to find the one that fits
 * @param quote an ASCII character, or {@link #NONE}
 * @param escape an ASCII character, or {@link #NONE} where a quote is escaped by a second one
 * @param header whether the first row names the columns; null if not said
 * @param columns names for the file's columns; empty if not given
 */
public record CsvOptions(
    @Nullable String delimiter,
    char quote,
    char escape,
    long skipRows,
    @Nullable Boolean header,
    List<String> columns) {

  /** A character that the tokeniser never meets. */
  public static final char NONE = '\uFFFE';

  /** These options with an answer to whether there is a header. */
  public CsvOptions withHeader(boolean present) {
    return new CsvOptions(delimiter, quote, escape, skipRows, present, columns);
  }

  /** These options with a separator, unless they name one. */
  public CsvOptions orDelimiter(String fallback) {
    return delimiter != null
        ? this
        : new CsvOptions(fallback, quote, escape, skipRows, header, columns);
  }
}
