package dev.berth.input.csv;

import org.jspecify.annotations.Nullable;

/**
 * What the sender said about how a delimited file writes its fields.
 *
 * @param delimiter null to find the one that fits
 * @param quote an ASCII character, or {@link #NONE}
 * @param escape an ASCII character, or {@link #NONE} where a quote is escaped by a second one
 * @param isQuoteSaid whether the sender named the quote, so that none is taken for a stray one
 * @param mayBeDump whether the sender left open what backslashes mean
 * @param isDumpNullSaid whether the sender named a dump's null
 */
public record CsvOptions(
    @Nullable String delimiter,
    char quote,
    char escape,
    boolean isQuoteSaid,
    boolean mayBeDump,
    boolean isDumpNullSaid) {

  /** A character that the tokeniser never meets. */
  public static final char NONE = '\uFFFE';

  /** These options with a separator, unless they name one. */
  public CsvOptions orDelimiter(String fallback) {
    return delimiter != null
        ? this
        : new CsvOptions(fallback, quote, escape, isQuoteSaid, mayBeDump, isDumpNullSaid);
  }
}
