package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time of day with an offset. The database reads the offset or zone that a value names. */
final class OffsetTimeConverter extends OtherConverter {
  private static final int LONGEST = 100;
  private static final Pattern ZONE =
      Pattern.compile("(?i)(?:[+-][0-9][0-9:]*|z|[a-z][a-z_/]{2,}[+-]?[0-9]*)$");

  private final MomentConverter time;
  private final Cell clock = new Cell();
  private final Row row = new Row(1);

  /** The offset of the load's timezone; null if its clocks change. */
  private final @Nullable ZoneOffset offset;

  OffsetTimeConverter(ColumnType type, ColumnState state) {
    super(type, state);
    time =
        new MomentConverter(
            ColumnType.of(Kind.TIME, type.sql()).withScale(type.scale()).withSpecialValues(),
            false,
            state);
    ZoneRules zone = state.rules.zone().getRules();
    Instant now = Instant.now();
    offset = zone.nextTransition(now) == null ? zone.getOffset(now) : null;
  }

  @Override
  String respell(Cell cell) throws Misfit {
    Misfit.unless(cell.size() <= LONGEST, Fault.NOT_TIME);
    String text = cell.text().strip();
    Matcher zone = ZONE.matcher(text);
    boolean named = zone.find();
    String timeOfDay = timeOfDay(cell.notation, named ? text.substring(0, zone.start()) : text);
    if (!named) {
      Misfit.unless(offset != null, Fault.NEEDS_OFFSET);
      state.count(Remark.ZONE_ASSUMED);
    }
    return timeOfDay + " " + (named ? zone.group() : offset);
  }

  private String timeOfDay(Cell.Notation notation, String text) throws Misfit {
    clock.set(notation, text);
    Misfit.ifAny(time.parse(clock, row, 0));
    return String.valueOf(row.text(0, Kind.TIME));
  }
}
