package dev.berth.input;

import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON below comments or a Markdown fence, whose first bytes pass for CSV.
 *
 * @param wrapper what the file starts with, for a message
 */
record WrappedJson(String wrapper, long line) {
  private static final int TRIED_ROWS = 20;
  private static final Pattern WRAPPER =
      Pattern.compile("(?s)\\s*+(?:(```|~~~)[^\r\n]*+|(?://|#|--)[^\r\n]*+|/\\*.*?\\*/)");

  static @Nullable WrappedJson find(String head) {
    Matcher wrapper = WRAPPER.matcher(head);
    if (!wrapper.lookingAt()) {
      return null;
    }
    String first = wrapper.group(1) != null ? "a Markdown fence" : "a comment";
    int end;
    do {
      end = wrapper.end();
    } while (wrapper.region(end, head.length()).lookingAt());
    long blankLines = head.lines().takeWhile(String::isBlank).count();
    return Format.startsAsJson(head.substring(end)) ? new WrappedJson(first, blankLines + 1) : null;
  }

  /**
   * The file as CSV, if its first rows are sound as that: a heading may start with # too, and have
   * JSON values below it.
   */
  Source unlessBroken(Supplier<Source> asCsv) {
    try {
      Source csv = asCsv.get();
      if (startsSoundly(csv)) {
        return csv;
      }
    } catch (Refusal refusal) {
      if (refusal.code() != Code.MALFORMED_INPUT) {
        throw refusal;
      }
    }
    throw refusal();
  }

  Refusal refusal() {
    return new Refusal(
            Code.MALFORMED_INPUT,
            "The file looks like JSON, but starts with "
                + wrapper
                + " on line "
                + line
                + ". Remove all that is around the JSON, or set format=csv if the file is CSV.")
        .atLine(line);
  }

  private static boolean startsSoundly(Source csv) {
    try (Records records = csv.records()) {
      for (int rows = 0; rows < TRIED_ROWS && records.next(); rows++) {
        if (records.flaw() != null) {
          return false;
        }
      }
      return true;
    }
  }
}
