package dev.berth.input.value;

import java.text.ParsePosition;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of {@code date_format} that advice can name. Berth applies none of them unasked. */
final class DateFormats {
  private static final Pattern COUNT = Pattern.compile("-?([1-9][0-9]{8,18})(?:\\.[0-9]+)?");

  /** A count of this century has 9 or 10 digits in seconds, and three more in each finer unit. */
  private static final List<String> UNITS = List.of("epoch_s", "epoch_ms", "epoch_us", "epoch_ns");

  /** Those of mainframes, mail, HTTP, Twitter, web servers' logs, spreadsheets, Db2 and Exif. */
  private static final List<String> PATTERNS =
      List.of(
          "yyyyMMddHHmmss",
          "EEE, d MMM yyyy HH:mm:ss Z",
          "EEE, d MMM yyyy HH:mm:ss O",
          "EEE MMM d HH:mm:ss Z yyyy",
          "dd/MMM/yyyy:HH:mm:ss Z",
          "EEEE, MMMM d, yyyy",
          "EEEE, d MMMM yyyy",
          "yyyy-MM-dd-HH.mm.ss.SSSSSS",
          "yyyy:MM:dd HH:mm:ss");

  private static final List<DateFormat.Pattern> COMPILED =
      PATTERNS.stream()
          .map(pattern -> DateFormat.Pattern.compile(pattern, ValueRules.DEFAULT_FIRST_YEAR))
          .toList();

  private DateFormats() {}

  /** A format that reads the text. */
  static Optional<String> reading(String text) {
    Moment moment = new Moment();
    for (int i = 0; i < PATTERNS.size(); i++) {
      DateFormat.Pattern pattern = COMPILED.get(i);
      // Most text fails the first test, which throws no exception.
      if (pattern.formatter().parseUnresolved(text, new ParsePosition(0)) != null
          && moment.parse(text, pattern)) {
        return Optional.of(PATTERNS.get(i));
      }
    }
    Matcher count = COUNT.matcher(text);
    return count.matches()
        ? Optional.of(UNITS.get((count.group(1).length() - 9) / 3))
        : Optional.empty();
  }
}
