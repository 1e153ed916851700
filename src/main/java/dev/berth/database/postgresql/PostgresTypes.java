package dev.berth.database.postgresql;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Set;

/** PostgreSQL's types, and what each holds exactly. */
final class PostgresTypes implements NewColumns {
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  /** The length word that a type modifier counts in. */
  private static final int HEADER = 4;

  private static final int MICROSECONDS = 6;

  /** The digits after the point that an unconstrained numeric holds; it holds more before it. */
  private static final int NUMERIC_DIGITS = 16_383;

  private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
  private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

  /**
   * The type of a column.
   *
   * @param base the name in {@code pg_type} of the built-in type beneath any domain, else empty
   * @param modifier the type's packed length, precision or scale; -1 for none
   */
  static ColumnType of(String base, int modifier, String sql) {
    int fraction = modifier < 0 ? MICROSECONDS : modifier;
    return switch (base) {
      case "bool" -> ColumnType.of(Kind.BOOLEAN, sql);
      case "int2" -> ColumnType.integer(sql, Short.SIZE);
      case "int4" -> ColumnType.integer(sql, Integer.SIZE);
      case "int8" -> ColumnType.integer(sql, Long.SIZE);
      case "numeric" -> numeric(modifier, sql);
      case "float4" -> ColumnType.of(Kind.REAL, sql);
      case "float8" -> ColumnType.of(Kind.DOUBLE, sql);
      case "date" ->
          ColumnType.of(Kind.DATE, sql).withRange(FIRST_DAY.toEpochDay(), LAST_DAY.toEpochDay());
      case "time" -> ColumnType.of(Kind.TIME, sql).withScale(fraction);
      case "timestamp" -> timestamp(Kind.TIMESTAMP, fraction, sql);
      case "timestamptz" -> timestamp(Kind.TIMESTAMPTZ, fraction, sql);
      case "uuid" -> ColumnType.of(Kind.UUID, sql);
      case "json", "jsonb" -> ColumnType.of(Kind.JSON, sql);
      case "text", "varchar", "bpchar" ->
          ColumnType.of(Kind.TEXT, sql)
              .withPrecision(modifier < 0 ? ColumnType.UNLIMITED : modifier - HEADER);
      case "bytea" -> ColumnType.of(Kind.BINARY, sql);
      default -> ColumnType.of(Kind.OTHER, sql);
    };
  }

  @Override
  public ColumnType typeOf(Kind kind) {
    String base =
        switch (kind) {
          case BOOLEAN -> "bool";
          case BIGINT -> "int8";
          case DECIMAL -> "numeric";
          case REAL -> "float4";
          case DOUBLE -> "float8";
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> kind.toString();
          case JSON -> "jsonb";
          case TEXT, OTHER -> "text";
          case BINARY -> "bytea";
        };
    // As the catalog will spell it, since users see it and types are compared by it.
    String sql =
        switch (kind) {
          case BOOLEAN, BIGINT, REAL -> kind.toString();
          case DOUBLE -> "double precision";
          default -> base;
        };
    return of(base, -1, sql);
  }

  @Override
  public int maxNameBytes() {
    return 63;
  }

  @Override
  public boolean reserves(String name) {
    return SYSTEM_COLUMNS.contains(name);
  }

  private static ColumnType numeric(int modifier, String sql) {
    ColumnType type = ColumnType.of(Kind.DECIMAL, sql);
    if (modifier < 0) {
      return type.withPrecision(NUMERIC_DIGITS);
    }
    int packed = modifier - HEADER;
    int signedScale = ((packed & 0x7ff) ^ 0x400) - 0x400;
    return type.withPrecision(packed >>> 16).withScale(signedScale);
  }

  private static ColumnType timestamp(Kind kind, int fraction, String sql) {
    return ColumnType.of(kind, sql)
        .withScale(fraction)
        .withRange(
            FIRST_DAY.atStartOfDay().toEpochSecond(ZoneOffset.UTC),
            LAST_DAY.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC) - 1);
  }
}
