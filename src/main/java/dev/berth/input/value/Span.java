package dev.berth.input.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An interval as PostgreSQL keeps it: whole months, whole days, and seconds.
 *
 * @param splitsYear whether a year's fraction was no whole number of months, which PostgreSQL drops
 */
record Span(BigDecimal months, BigDecimal days, BigDecimal seconds, boolean splitsYear) {
  static final BigDecimal DAY = BigDecimal.valueOf(Moment.SECONDS_PER_DAY);
  static final BigDecimal MONTH = DAY.multiply(BigDecimal.valueOf(30));
  private static final Span ZERO =
      new Span(BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO, false);

  private static final Pattern TERM =
      Pattern.compile(
          """
          \\G[\\s,@]*+(?<sign>[+-]?)\\s*+(?:
            (?<clock>[0-9]++:[0-9]++(?::[0-9]++)?+(?:\\.[0-9]*+)?+)
            |(?<years>[0-9]++)-(?<months>[0-9]++)(?![a-z.])
            |(?<count>[0-9]++\\.?+[0-9]*+|\\.[0-9]++)\\s*+(?<unit>[a-z]*+))""",
          Pattern.COMMENTS);

  private record Unit(Pattern names, ChronoUnit field, BigDecimal size) {
    Unit(String names, ChronoUnit field, String size) {
      this(Pattern.compile(names), field, new BigDecimal(size));
    }
  }

  private static final List<Unit> UNITS =
      List.of(
          new Unit("us|usec(ond)?s?|microseconds?", ChronoUnit.SECONDS, "0.000001"),
          new Unit("ms|msec(ond)?s?|milliseconds?", ChronoUnit.SECONDS, "0.001"),
          new Unit("s|sec(ond)?s?", ChronoUnit.SECONDS, "1"),
          new Unit("m|min(ute)?s?", ChronoUnit.SECONDS, "60"),
          new Unit("h|hrs?|hours?", ChronoUnit.SECONDS, "3600"),
          new Unit("d|days?", ChronoUnit.DAYS, "1"),
          new Unit("w|weeks?", ChronoUnit.DAYS, "7"),
          new Unit("mon(th)?s?", ChronoUnit.MONTHS, "1"),
          new Unit("y|yrs?|years?", ChronoUnit.YEARS, "12"),
          new Unit("dec(ade)?s?", ChronoUnit.YEARS, "120"),
          new Unit("c|cent|century|centuries", ChronoUnit.YEARS, "1200"),
          new Unit("mils?|millennium|millennia", ChronoUnit.YEARS, "12000"));

  /**
   * Reads PostgreSQL's, SQL's or ISO 8601's notation; null for any other text.
   *
   * @param finest the unit of a last number that names none
   */
  static @Nullable Span parse(String given, ChronoUnit finest) {
    String text = withoutDesignators(given.strip().toLowerCase(Locale.ROOT));
    boolean ago = text.endsWith(" ago");
    text = (ago ? text.substring(0, text.length() - " ago".length()) : text).strip();
    Span span = ZERO;
    Matcher term = TERM.matcher(text);
    while (span != null && term.find()) {
      boolean last = term.end() == text.length();
      BigDecimal sign = BigDecimal.valueOf(term.group("sign").equals("-") == ago ? 1 : -1);
      span = span.plusTerm(term, sign, last ? finest : ChronoUnit.DAYS);
      if (last) {
        return span;
      }
    }
    return null;
  }

  /** The text that PostgreSQL reads alike in every {@code IntervalStyle}. */
  String text() {
    return String.format(
        Locale.ROOT, "%+.0f months %+.0f days %+.6f seconds", months, days, seconds);
  }

  /** Turns P1M2DT3M into 1mon2d 3m. */
  private static String withoutDesignators(String text) {
    if (!text.startsWith("p")) {
      return text;
    }
    String[] parts = text.substring(1).split("t", 2);
    return parts[0].replace("m", "mon") + (parts.length == 1 ? "" : " " + parts[1]);
  }

  private @Nullable Span plusTerm(Matcher term, BigDecimal sign, ChronoUnit otherwise) {
    if (term.group("clock") != null) {
      return plus(ChronoUnit.SECONDS, clockSeconds(term.group("clock")).multiply(sign));
    }
    if (term.group("years") != null) {
      BigDecimal ofYears = new BigDecimal(term.group("years")).multiply(BigDecimal.valueOf(12));
      return plus(
          ChronoUnit.MONTHS, ofYears.add(new BigDecimal(term.group("months"))).multiply(sign));
    }
    BigDecimal count = new BigDecimal(term.group("count")).multiply(sign);
    String name =
        term.group("unit").isEmpty()
            ? otherwise.name().toLowerCase(Locale.ROOT)
            : term.group("unit");
    return UNITS.stream()
        .filter(unit -> unit.names().matcher(name).matches())
        .findFirst()
        .map(unit -> plus(unit.field(), count.multiply(unit.size())))
        .orElse(null);
  }

  /** Two fields are hours and minutes, or with a fraction minutes and seconds. */
  private static BigDecimal clockSeconds(String clock) {
    BigDecimal seconds = BigDecimal.ZERO;
    String full = clock.matches("[0-9]+:[0-9]+") ? clock + ":0" : clock;
    for (String field : full.split(":", -1)) {
      seconds = seconds.multiply(BigDecimal.valueOf(60)).add(new BigDecimal(field));
    }
    return seconds;
  }

  /** Adds seconds, days or months. A fraction of a month or day goes to the next field. */
  private Span plus(ChronoUnit field, BigDecimal count) {
    BigDecimal whole = count.setScale(0, RoundingMode.DOWN);
    BigDecimal fraction = count.subtract(whole);
    return switch (field) {
      case SECONDS -> new Span(months, days, seconds.add(count), splitsYear);
      case DAYS ->
          new Span(months, days.add(whole), seconds.add(fraction.multiply(DAY)), splitsYear);
      default ->
          new Span(
                  months.add(whole),
                  days,
                  seconds,
                  splitsYear || (field == ChronoUnit.YEARS && fraction.signum() != 0))
              .plus(ChronoUnit.DAYS, fraction.multiply(BigDecimal.valueOf(30)));
    };
  }
}
