package dev.berth.input.json;

import dev.berth.input.value.Cell;
import dev.berth.input.value.Fault;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** What is said about a row of JSON that cannot be read, given the line on which it starts. */
final class Flaws {
  private static final int LONGEST_FINDING = 120;

  private Flaws() {}

  static Refusal notJson(long line, String reason, long faultLine) {
    // Jackson's message goes on to speak of its own settings.
    String finding = reason.split(" \\((?:start marker|for )|: enable|: was expecting \\(", 2)[0];
    return malformed(
        line,
        "is not valid JSON"
            + (faultLine == line ? "" : " at line " + faultLine)
            + ": "
            + finding.substring(0, Math.min(finding.length(), LONGEST_FINDING)).replace('\0', ' ')
            + ". Correct it, or set format if the file is not JSON.");
  }

  static Refusal notUtf8(long line) {
    return malformed(line, Fault.NOT_UTF8.finding() + ": " + Fault.NOT_UTF8.remedy() + ".");
  }

  static Refusal notAnObject(long line) {
    return malformed(line, "is not a JSON object. Write each row as {\"column\": value}.");
  }

  static Refusal afterArray(long line) {
    return malformed(line, "follows the end of the array. Send one array, or one object a line.");
  }

  static Refusal repeatedKey(long line, String key) {
    return malformed(line, "has the key " + Cell.show(key) + " twice. Keep one of them.");
  }

  static Refusal keyTooLong(long line, String key, int limit) {
    return new Refusal(
            Code.TOO_LARGE,
            "The key %s on line %s is longer than %s characters. Shorten it."
                .formatted(Cell.show(key), line, limit))
        .atLine(line);
  }

  static Refusal tokenTooLong(long line, Exception cause) {
    return new Refusal(
            Code.TOO_LARGE,
            "The row on line %s has a number or key past the limit on length. Shorten it."
                .formatted(line),
            cause)
        .atLine(line);
  }

  private static Refusal malformed(long line, String finding) {
    return Refusal.ofRow(Code.MALFORMED_INPUT, line, finding);
  }
}
