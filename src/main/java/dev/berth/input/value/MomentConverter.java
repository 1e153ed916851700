package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps: reads a {@link Moment}, then fits it to the column. */
final class MomentConverter extends Converter {
  /** The kinds that it converts to, narrowest first. */
  static final Set<Kind> KINDS = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

  private static final int MAX_PATTERN_BYTES = 200;
  private static final Pattern END_OF_DAY = Pattern.compile("24:00(:00(\\.0+)?)?");

  private final Moment moment = new Moment();
  private final MomentText text;
  private final NumberText count = new NumberText();
  private final @Nullable DateFormat format;
  private final Kind kind;
  private final ZoneRules zone;

  /** The finest step that the column keeps, in nanoseconds. */
  private final int tick;

  MomentConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
    text = new MomentText(moment, state.rules.firstYear());
    // With date_format=*:epoch_s, not every new column of digits holds times.
    format =
        strict && state.rules.dateFormat() instanceof DateFormat.Epoch
            ? null
            : state.rules.dateFormat();
    kind = type.kind();
    zone = state.rules.zone().getRules();
    tick = kind == Kind.DATE ? 1 : (int) Math.pow(10, 9 - Math.min(9, type.scale()));
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = format == null ? scan(cell) : scanInFormat(cell);
    if (fault != null) {
      return fault.isUnreadable() ? parseSpecial(cell, row, column, fault) : fault;
    }
    fault = store(row, column);
    if (fault != null) {
      return fault;
    }
    if (moment.shortYear) {
      state.count(Remark.SHORT_YEAR, cell);
    }
    return moment.distant ? acceptSpecial(cell) : null;
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (!KINDS.contains(cell.kind)) {
      return super.adopt(cell, row, column);
    }
    moment.set(cell.typed(), cell.kind);
    return store(row, column);
  }

  @Override
  ConventionClues clues() {
    return state.orders;
  }

  /** Reads one of the usual spellings into {@link #moment}. */
  private @Nullable Fault scan(Cell cell) {
    Boolean dayFirst = state.rules.dayFirst();
    boolean monthFirst = dayFirst == null ? state.orders.takesSecondReading() : !dayFirst;
    if (!text.scan(cell, monthFirst, !strict) || (kind == Kind.TIME && moment.hasDate)) {
      return unreadable();
    }
    if (dayFirst == null && text.needsOrder()) {
      return Fault.SHORT_YEAR;
    }
    if (moment.spelling != 0) {
      if (dayFirst == null) {
        state.orders.add(moment.spelling);
      } else if (moment.spelling == (dayFirst ? DateOrders.MONTH_FIRST : DateOrders.DAY_FIRST)) {
        return Fault.OTHER_ORDER;
      }
    }
    return null;
  }

  private @Nullable Fault scanInFormat(Cell cell) {
    if (format instanceof DateFormat.Epoch unit) {
      return scanEpoch(cell, unit);
    }
    return format instanceof DateFormat.Pattern pattern
            && cell.size() <= MAX_PATTERN_BYTES
            && moment.parse(cell.text().strip(), pattern)
        ? null
        : Fault.NOT_PATTERN;
  }

  private @Nullable Fault scanEpoch(Cell cell, DateFormat.Epoch unit) {
    boolean literal = cell.notation == Cell.Notation.LITERAL;
    if (!count.scan(cell, !literal && state.marks.takesSecondReading())
        || count.isEnormous()
        || !moment.set(count.toBigDecimal(), unit)) {
      return Fault.NOT_EPOCH;
    }
    return count.hasAny(NumberText.CUT) && !literal && !state.rules.round() ? Fault.CUT : null;
  }

  /** Reads 24:00 or an infinity. Any other text keeps its fault. */
  private @Nullable Fault parseSpecial(Cell cell, Row row, int column, Fault fault) {
    if (kind == Kind.TIME) {
      if (!END_OF_DAY.matcher(cell.text(MAX_PATTERN_BYTES).strip()).matches()) {
        return fault;
      }
      row.setLong(column, Row.END_OF_DAY);
      return type.special() ? acceptSpecial(cell) : Fault.OUT_OF_RANGE;
    }
    double word = cell.nonFinite();
    if (!Double.isInfinite(word)) {
      return fault;
    }
    row.setTimestamp(column, word > 0 ? Row.INFINITY : -Row.INFINITY, 0);
    return type.special() ? acceptSpecial(cell) : Fault.NOT_FINITE;
  }

  private @Nullable Fault store(Row row, int column) {
    if (kind == Kind.TIME ? moment.hasDate || moment.hasOffset : !moment.hasDate) {
      return unreadable();
    }
    if (strict && kind == Kind.DATE && moment.hasTime) {
      return Fault.HAS_TIME;
    }
    if (strict && kind == Kind.TIMESTAMP && moment.hasOffset) {
      return Fault.HAS_OFFSET;
    }
    if ((moment.finerThanNanos || (moment.nano != 0 && moment.nano % tick != 0)) && !round()) {
      return Fault.TOO_PRECISE;
    }
    return switch (kind) {
      case TIME -> storeTime(row, column);
      case DATE -> storeDate(row, column);
      case TIMESTAMP -> storeTimestamp(wallClockSecond(), row, column);
      default -> storeInstant(row, column);
    };
  }

  private boolean round() {
    if (!state.rules.round()) {
      return false;
    }
    long nanos = (moment.nano + tick / 2L) / tick * tick;
    // 9999-12-31 23:59:59.9999999 stands for the last instant, and so must stay in its day.
    boolean last = kind == Kind.TIME || moment.epochDay == Moment.LAST_DAY;
    if (last
        && nanos == Moment.NANOS_PER_SECOND
        && moment.secondOfDay == Moment.SECONDS_PER_DAY - 1) {
      nanos -= tick;
    }
    moment.secondOfDay += nanos / Moment.NANOS_PER_SECOND;
    moment.nano = (int) (nanos % Moment.NANOS_PER_SECOND);
    state.count(Remark.ROUNDED);
    return true;
  }

  private @Nullable Fault storeTime(Row row, int column) {
    row.setLong(column, moment.secondOfDay * Moment.NANOS_PER_SECOND + moment.nano);
    return null;
  }

  private @Nullable Fault storeDate(Row row, int column) {
    long day = moment.epochDay;
    // Midnight is a date wherever it was written. Another time may be midnight in the load's zone.
    if (moment.secondOfDay != 0 || moment.nano != 0) {
      long second = wallClockSecond();
      if (second % Moment.SECONDS_PER_DAY != 0 || moment.nano != 0) {
        return Fault.HAS_TIME;
      }
      day = second / Moment.SECONDS_PER_DAY;
    }
    row.setLong(column, day);
    return checkRange(day);
  }

  private @Nullable Fault storeInstant(Row row, int column) {
    long local = moment.localSecond();
    if (moment.hasOffset) {
      return storeTimestamp(local - moment.offsetSeconds, row, column);
    }
    List<ZoneOffset> offsets =
        zone.getValidOffsets(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC));
    if (offsets.isEmpty()) {
      return Fault.SKIPPED_TIME;
    }
    state.count(offsets.size() == 1 ? Remark.ZONE_ASSUMED : Remark.REPEATED_HOUR);
    return storeTimestamp(local - offsets.get(0).getTotalSeconds(), row, column);
  }

  private @Nullable Fault storeTimestamp(long second, Row row, int column) {
    row.setTimestamp(column, second, moment.nano);
    return checkRange(second);
  }

  /** The moment as the clocks of the load's zone show it, for a column that keeps no zone. */
  private long wallClockSecond() {
    if (!moment.hasOffset) {
      return moment.localSecond();
    }
    long instant = moment.localSecond() - moment.offsetSeconds;
    int offset = zone.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    if (offset != moment.offsetSeconds) {
      state.count(Remark.OFFSET_APPLIED);
    }
    return instant + offset;
  }

  private @Nullable Fault checkRange(long value) {
    return value < type.min() || value > type.max() ? Fault.OUT_OF_RANGE : null;
  }

  private Fault unreadable() {
    return kind == Kind.TIME ? Fault.NOT_TIME : Fault.NOT_DATE;
  }
}
