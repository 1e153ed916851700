package dev.berth.input.value;

import static java.math.BigDecimal.ZERO;

import dev.berth.table.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An interval. The database would round its seconds, and drop the fields that the type lacks. */
final class IntervalConverter extends OtherConverter {
  private static final int LONGEST = 256;
  private static final int MICROSECONDS = 6;

  /** Whether -1 2:00 is -26 hours or -22 depends on the database's {@code IntervalStyle}. */
  private static final Pattern ONE_MINUS =
      Pattern.compile("(?i)(?!.*[ a-z][+-]) *- *+[0-9.].*[ a-z][0-9.].*");

  private final ChronoUnit finest;

  /** The finest step that the column keeps, in seconds. */
  private final BigDecimal tick;

  IntervalConverter(ColumnType type, ChronoUnit finest, ColumnState state) {
    super(type, state);
    this.finest = finest;
    tick =
        switch (finest) {
          case SECONDS -> BigDecimal.ONE.movePointLeft(type.scale());
          case MONTHS -> Span.MONTH;
          case YEARS -> Span.MONTH.multiply(BigDecimal.valueOf(12));
          default -> BigDecimal.valueOf(finest.getDuration().toSeconds());
        };
  }

  @Override
  @Nullable String respell(Cell cell) throws Misfit {
    Misfit.unless(cell.size() <= LONGEST, Fault.NOT_INTERVAL);
    String text = cell.text();
    if (text.chars().noneMatch(Character::isDigit)) {
      Misfit.unless(text.strip().matches("(?i)[+-]?infinity"), Fault.NOT_INTERVAL);
      return null;
    }
    if (finest == ChronoUnit.SECONDS && type.scale() == MICROSECONDS && !text.contains(".")) {
      return null;
    }
    Span given = Span.parse(text, finest);
    if (given == null) {
      throw new Misfit(Fault.NOT_INTERVAL);
    }
    Span kept = fit(given);
    boolean asWritten =
        !given.splitsYear()
            && kept.months().compareTo(given.months()) == 0
            && kept.days().compareTo(given.days()) == 0
            && kept.seconds().compareTo(given.seconds()) == 0;
    Misfit.unless(asWritten || !ONE_MINUS.matcher(text).matches(), Fault.TWO_SIGNS);
    return asWritten ? null : kept.text();
  }

  /** Carries the fields that the type lacks upwards, with months of 30 days as PostgreSQL has. */
  private Span fit(Span span) throws Misfit {
    BigDecimal belowMonths = span.days().multiply(Span.DAY).add(span.seconds());
    return switch (finest) {
      case YEARS, MONTHS -> {
        BigDecimal all = round(span.months().multiply(Span.MONTH).add(belowMonths));
        yield new Span(all.divideToIntegralValue(Span.MONTH), ZERO, ZERO, false);
      }
      case DAYS ->
          new Span(span.months(), round(belowMonths).divideToIntegralValue(Span.DAY), ZERO, false);
      default -> new Span(span.months(), span.days(), round(span.seconds()), false);
    };
  }

  private BigDecimal round(BigDecimal seconds) throws Misfit {
    BigDecimal rounded = seconds.divide(tick, 0, RoundingMode.HALF_UP).multiply(tick);
    if (rounded.compareTo(seconds) != 0) {
      Misfit.unless(state.rules.round(), Fault.TOO_FINE);
      state.count(Remark.ROUNDED);
    }
    return rounded;
  }
}
