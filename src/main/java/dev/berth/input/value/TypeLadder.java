package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The types that a column may come to have, narrowest first. A column starts on the first rung, and
 * climbs when a value does not fit.
 *
 * @param existing whether the first rung is the type of a column that may already hold values
 */
public record TypeLadder(List<Rung> rungs, boolean existing) {
  /** Which values a rung takes. */
  public enum Takes {
    /** None but blanks and null markers. */
    NOTHING,
    /** Those that suggest its type. */
    SUGGESTIVE,
    /** All that its type holds. */
    ALL
  }

  /** One type on the ladder. */
  public record Rung(ColumnType type, Takes takes) {
    Converter converter(ColumnState state) {
      return takes == Takes.NOTHING
          ? new VacantConverter(type, state)
          : Converter.of(type, takes == Takes.SUGGESTIVE, state);
    }
  }

  /** An existing column that keeps its type. */
  public static TypeLadder kept(ColumnType type) {
    return new TypeLadder(List.of(new Rung(type, Takes.ALL)), true);
  }

  /** A new column whose type an option gives. */
  public static TypeLadder given(ColumnType type) {
    return new TypeLadder(List.of(new Rung(type, Takes.ALL)), false);
  }

  /** A new column whose type the file declares. It is text if the database's falls short. */
  public static TypeLadder declared(Kind kind, Function<Kind, ColumnType> types) {
    Stream<Kind> kinds = Stream.of(kind == Kind.REAL ? Kind.DOUBLE : kind, Kind.TEXT).distinct();
    return new TypeLadder(kinds.map(k -> new Rung(types.apply(k), Takes.ALL)).toList(), false);
  }

  /** A new column whose values must follow a date format. */
  public static TypeLadder formatted(DateFormat format, Function<Kind, ColumnType> types) {
    if (format instanceof DateFormat.Epoch) {
      return given(types.apply(Kind.TIMESTAMPTZ));
    }
    return new TypeLadder(
        MomentConverter.KINDS.stream()
            .map(kind -> new Rung(types.apply(kind), Takes.SUGGESTIVE))
            .toList(),
        false);
  }

  /** A new column whose values decide its type. */
  public static TypeLadder inferred(Function<Kind, ColumnType> types) {
    List<Kind> kinds =
        new ArrayList<>(List.of(Kind.BOOLEAN, Kind.BIGINT, Kind.DECIMAL, Kind.DOUBLE));
    kinds.addAll(MomentConverter.KINDS);
    kinds.addAll(List.of(Kind.UUID, Kind.TEXT, Kind.JSON));
    List<Rung> rungs = new ArrayList<>();
    rungs.add(new Rung(types.apply(Kind.TEXT), Takes.NOTHING));
    kinds.forEach(kind -> rungs.add(new Rung(types.apply(kind), Takes.SUGGESTIVE)));
    rungs.add(new Rung(types.apply(Kind.TEXT), Takes.ALL));
    return new TypeLadder(rungs, false);
  }

  /**
   * An existing column that may change to a type that holds all that its own does.
   *
   * @param toText whether a column of numbers, dates or the like may become text
   */
  public static TypeLadder widening(
      ColumnType type, Function<Kind, ColumnType> types, boolean toText) {
    List<Rung> rungs = new ArrayList<>(List.of(new Rung(type, Takes.ALL)));
    for (Kind kind :
        List.of(
            Kind.BIGINT, Kind.DECIMAL, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ, Kind.TEXT)) {
      ColumnType wider = types.apply(kind);
      boolean allowed = toText || kind != Kind.TEXT;
      if (kind == type.kind() ? exceeds(wider, type) : allowed && widens(type.kind(), kind)) {
        rungs.add(new Rung(wider, Takes.ALL));
      }
    }
    return new TypeLadder(rungs, true);
  }

  /** Whether every value of one kind is also a value of another. */
  static boolean includes(Kind wider, Kind kind) {
    return wider == kind
        || widens(kind, wider)
        || wider == Kind.JSON
        || (wider == Kind.DOUBLE && (kind == Kind.BIGINT || kind == Kind.DECIMAL))
        || (wider == Kind.TIMESTAMPTZ && (kind == Kind.DATE || kind == Kind.TIMESTAMP));
  }

  private static boolean widens(Kind from, Kind to) {
    return to == Kind.TEXT
        || (from == Kind.BIGINT && to == Kind.DECIMAL)
        || (from == Kind.DATE && to == Kind.TIMESTAMP);
  }

  private static boolean exceeds(ColumnType wider, ColumnType type) {
    boolean roomForWholeDigits =
        type.kind() != Kind.DECIMAL
            || wider.scale() == ColumnType.UNLIMITED
            || wider.precision() - wider.scale() >= type.precision() - type.scale();
    return !wider.sql().equals(type.sql())
        && roomForWholeDigits
        && wider.precision() >= type.precision()
        && wider.scale() >= type.scale()
        && wider.min() <= type.min()
        && wider.max() >= type.max();
  }
}
