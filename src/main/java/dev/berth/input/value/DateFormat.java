package dev.berth.input.value;

import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** How the option {@code date_format} says that a column's dates and times are written. */
public sealed interface DateFormat {

  /** Reads the option's value for one column; empty if that is neither a pattern nor a unit. */
  static Optional<DateFormat> of(String text, int firstYear) {
    Integer digits = Epoch.UNITS.get(text.toLowerCase(Locale.ROOT));
    return digits != null ? Optional.of(new Epoch(digits)) : Pattern.of(text, firstYear);
  }

  /**
   * A count of time since 1970 began in UTC.
   *
   * @param digits how many of the count's digits are a fraction of a second
   */
  record Epoch(int digits) implements DateFormat {
    static final Map<String, Integer> UNITS =
        Map.of("epoch_s", 0, "epoch_ms", 3, "epoch_us", 6, "epoch_ns", 9);
  }

  /**
   * A pattern of java.time, whose own two-digit years would all fall after 1999.
   *
   * @param yearLetters 2 for {@code yy}, 1 for {@code y}, which takes two digits or four, else 0
   */
  record Pattern(DateTimeFormatter formatter, int yearLetters) implements DateFormat {
    private static final ZonedDateTime SOME_MOMENT = ZonedDateTime.parse("2027-11-23T14:15:16Z");
    private static final java.util.regex.Pattern QUOTE_OR_YEAR =
        java.util.regex.Pattern.compile("'[^']*'|y+|u+");

    private static Optional<DateFormat> of(String text, int firstYear) {
      try {
        Pattern pattern = compile(text, firstYear);
        DateTimeFormatter formatter = pattern.formatter;
        return leavesFieldsOver(formatter.parse(formatter.format(SOME_MOMENT)))
            ? Optional.empty()
            : Optional.of(pattern);
      } catch (IllegalArgumentException | DateTimeException e) {
        return Optional.empty();
      }
    }

    static Pattern compile(String text, int firstYear) {
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      int yearLetters = 0;
      int from = 0;
      for (Matcher part = QUOTE_OR_YEAR.matcher(text); part.find(); ) {
        char letter = text.charAt(part.start());
        if (letter != '\'' && part.group().length() <= 2) {
          yearLetters = part.group().length();
          ChronoField field = letter == 'y' ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
          builder
              .appendPattern(text.substring(from, part.start()))
              .appendValueReduced(field, 2, yearLetters == 2 ? 2 : 4, firstYear);
          from = part.end();
        }
      }
      return new Pattern(
          builder
              .appendPattern(text.substring(from))
              // Strict parsing resolves yyyy only within an era.
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT),
          yearLetters);
    }

    /** Fields that make no date or time, as hh does without AM or PM, would be dropped unseen. */
    private static boolean leavesFieldsOver(TemporalAccessor parsed) {
      boolean hasDate = parsed.query(TemporalQueries.localDate()) != null;
      boolean hasTime = parsed.query(TemporalQueries.localTime()) != null;
      return Stream.of(ChronoField.values())
          .filter(field -> field != ChronoField.ERA && parsed.isSupported(field))
          .anyMatch(field -> field.isDateBased() ? !hasDate : field.isTimeBased() && !hasTime);
    }
  }
}
