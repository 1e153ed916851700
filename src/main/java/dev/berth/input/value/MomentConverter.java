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
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps: reads a {@link Moment}, then fits it to the column. */
final class MomentConverter extends Converter {
  /** The kinds that it converts to, narrowest first. */
  static final Set<Kind> KINDS = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

  private static final int MAX_PATTERN_BYTES = 200;

  private final Moment moment = new Moment();
  private final MomentText text = new MomentText(moment);
  private final Kind kind;
  private final ZoneRules zone;

  /** The finest step that the column keeps, in nanoseconds. */
  private final int tick;

  MomentConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
    kind = type.kind();
    zone = state.rules.zone().getRules();
    tick = kind == Kind.DATE ? 1 : (int) Math.pow(10, 9 - Math.min(9, type.scale()));
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (state.rules.dateFormat() instanceof DateFormat.Pattern pattern) {
      return moment.parse(cell.text(MAX_PATTERN_BYTES).strip(), pattern.formatter())
              && cell.end - cell.start <= MAX_PATTERN_BYTES
          ? store(row, column)
          : Fault.NOT_PATTERN;
    }
    Boolean dayFirst = state.rules.dayFirst();
    boolean monthFirst = dayFirst == null ? state.orders.takesSecondReading() : !dayFirst;
    if (!text.scan(cell, monthFirst, !strict)) {
      return unreadable();
    }
    if (moment.spelling != 0) {
      if (dayFirst == null) {
        state.orders.add(moment.spelling);
      } else if (moment.spelling == (dayFirst ? DateOrders.MONTH_FIRST : DateOrders.DAY_FIRST)) {
        return kind == Kind.TIME ? Fault.NOT_TIME : Fault.OTHER_ORDER;
      }
    }
    return store(row, column);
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
  Clues clues() {
    return state.orders;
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
    moment.secondOfDay += nanos / Moment.NANOS_PER_SECOND;
    moment.nano = (int) (nanos % Moment.NANOS_PER_SECOND);
    state.count(Remark.ROUNDED);
    return true;
  }

  private @Nullable Fault storeTime(Row row, int column) {
    row.setLong(column, moment.secondOfDay * Moment.NANOS_PER_SECOND + moment.nano);
    return moment.secondOfDay < Moment.SECONDS_PER_DAY ? null : Fault.OUT_OF_RANGE;
  }

  private @Nullable Fault storeDate(Row row, int column) {
    long day = moment.epochDay;
    if (moment.hasTime) {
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
