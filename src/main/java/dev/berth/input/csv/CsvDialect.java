package dev.berth.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * How one file writes its fields.
 *
 * @param spaced whether a space after each separator belongs to it
 * @param skipLines the lines at the top that are no CSV
 */
record CsvDialect(
    String separator,
    boolean spaced,
    CsvOptions options,
    @Nullable String comment,
    long skipLines) {

  char quote() {
    return options.quote();
  }

  char escape() {
    return options.escape();
  }

  /** The separator's UTF-8 bytes, one to a character, as the tokeniser sees them. */
  String undecodedSeparator() {
    return new String(separator.getBytes(UTF_8), ISO_8859_1);
  }

  /** Whether the reader must look at each byte before FastCSV does. */
  boolean needsTranslation() {
    return escape() != CsvOptions.NONE || comment != null;
  }

  CsvDialect withSpaces() {
    return new CsvDialect(separator, true, options, comment, skipLines);
  }

  String separatorName() {
    return separator.equals("\t") ? "tab" : "'" + separator + "'";
  }
}
