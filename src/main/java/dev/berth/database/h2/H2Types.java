package dev.berth.database.h2;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;

/** H2's types, and what each holds exactly. */
final class H2Types implements NewColumns {
  private static final int DECFLOAT_DIGITS = 100_000;
  private static final int LONGEST = 1_000_000_000;
  private static final int MICROSECONDS = 6;

  /**
   * The type of a column.
   *
   * @param name its {@code data_type} in the information schema, in lower case
   * @param size its precision or its length
   * @param scale its digits after the point
   */
  static ColumnType of(String name, int size, int scale) {
    return switch (name) {
      case "boolean" -> ColumnType.of(Kind.BOOLEAN, name);
      case "tinyint" -> ColumnType.integer(name, Byte.SIZE);
      case "smallint" -> ColumnType.integer(name, Short.SIZE);
      case "integer" -> ColumnType.integer(name, Integer.SIZE);
      case "bigint" -> ColumnType.integer(name, Long.SIZE);
      case "numeric" ->
          ColumnType.of(Kind.DECIMAL, "numeric(" + size + "," + scale + ")")
              .withPrecision(size)
              .withScale(scale);
      case "decfloat" -> ColumnType.of(Kind.DECIMAL, name).withPrecision(size);
      case "real" -> ColumnType.of(Kind.REAL, name);
      case "double precision" -> ColumnType.of(Kind.DOUBLE, name);
      case "date" -> ColumnType.of(Kind.DATE, name);
      case "time" -> ColumnType.of(Kind.TIME, "time(" + scale + ")").withScale(scale);
      case "timestamp" ->
          ColumnType.of(Kind.TIMESTAMP, "timestamp(" + scale + ")").withScale(scale);
      case "timestamp with time zone" ->
          ColumnType.of(Kind.TIMESTAMPTZ, "timestamp(" + scale + ") with time zone")
              .withScale(scale);
      case "uuid" -> ColumnType.of(Kind.UUID, name);
      case "json" -> ColumnType.of(Kind.JSON, name);
      case "character", "character varying", "character large object", "varchar_ignorecase" ->
          ColumnType.of(Kind.TEXT, sized(name, size)).withPrecision(size);
      case "binary", "binary varying", "binary large object" ->
          ColumnType.of(Kind.BINARY, sized(name, size)).withMaxBytes(size);
      default -> ColumnType.of(Kind.OTHER, name);
    };
  }

  /** Times get microseconds, so that a file is read alike for every database. */
  @Override
  public ColumnType typeOf(Kind kind) {
    return switch (kind) {
      case BOOLEAN, BIGINT, REAL, DATE, UUID, JSON -> of(kind.toString(), 0, 0);
      case DECIMAL -> of("decfloat", DECFLOAT_DIGITS, 0);
      case DOUBLE -> of("double precision", 0, 0);
      case TIME, TIMESTAMP -> of(kind.toString(), 0, MICROSECONDS);
      case TIMESTAMPTZ -> of("timestamp with time zone", 0, MICROSECONDS);
      case TEXT, OTHER -> of("character varying", LONGEST, 0);
      case BINARY -> of("binary varying", LONGEST, 0);
    };
  }

  /** H2 allows more, but a table should keep its names when its owner moves to a server. */
  @Override
  public int maxNameBytes() {
    return 63;
  }

  private static String sized(String name, int size) {
    return size >= LONGEST ? name : name + "(" + size + ")";
  }
}
