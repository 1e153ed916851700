package dev.berth.database.postgresql;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import dev.berth.table.Syntax;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's types, and what each holds exactly. */
final class PostgresTypes implements NewColumns {
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  /** The length word that a type modifier counts in. */
  private static final int HEADER = 4;

  private static final int MICROSECONDS = 6;
  private static final int NAME_BYTES = 63;
  private static final int MONEY_DIGITS = 19;
  private static final Pattern SAMPLE = Pattern.compile("1(?:[^0]*1)?(?:([^0])(0+))?");

  /** The bits of an interval's modifier that stand for its fields, finest first. */
  private static final List<Map.Entry<Integer, ChronoUnit>> INTERVAL_FIELDS =
      List.of(
          Map.entry(28, ChronoUnit.SECONDS),
          Map.entry(27, ChronoUnit.MINUTES),
          Map.entry(26, ChronoUnit.HOURS),
          Map.entry(19, ChronoUnit.DAYS),
          Map.entry(17, ChronoUnit.MONTHS));

  /** The digits after the point that an unconstrained numeric holds; it holds more before it. */
  private static final int NUMERIC_DIGITS = 16_383;

  private static final LocalDate FIRST_DAY = LocalDate.of(-4713, 11, 24);
  private static final LocalDate LAST_DAY = LocalDate.of(5_874_897, 12, 31);
  private static final LocalDate LAST_TIMESTAMP_DAY = LocalDate.of(294_276, 12, 31);

  /**
   * A built-in type that its name and modifier describe; any other is a plain {@link Kind#OTHER}.
   *
   * @param base the name in {@code pg_type} of a built-in type, else empty
   * @param modifier the type's packed length, precision or scale; -1 for none
   */
  static ColumnType of(String base, int modifier, String sql) {
    int fraction = modifier < 0 ? MICROSECONDS : modifier;
    return switch (base) {
      case "bool" -> ColumnType.of(Kind.BOOLEAN, sql);
      case "int2" -> ColumnType.integer(sql, Short.SIZE);
      case "int4" -> ColumnType.integer(sql, Integer.SIZE);
      case "int8" -> ColumnType.integer(sql, Long.SIZE);
      case "numeric" -> numeric(modifier, sql).withSpecialValues();
      case "float4" -> ColumnType.of(Kind.REAL, sql);
      case "float8" -> ColumnType.of(Kind.DOUBLE, sql);
      case "date" ->
          ColumnType.of(Kind.DATE, sql)
              .withRange(FIRST_DAY.toEpochDay(), LAST_DAY.toEpochDay())
              .withSpecialValues();
      case "time" -> ColumnType.of(Kind.TIME, sql).withScale(fraction).withSpecialValues();
      case "timestamp" -> timestamp(Kind.TIMESTAMP, fraction, sql);
      case "timestamptz" -> timestamp(Kind.TIMESTAMPTZ, fraction, sql);
      case "uuid" -> ColumnType.of(Kind.UUID, sql);
      case "json" -> ColumnType.of(Kind.JSON, sql).withSpecialValues();
      case "jsonb" -> ColumnType.of(Kind.JSON, sql);
      case "text", "varchar", "bpchar" ->
          ColumnType.of(Kind.TEXT, sql)
              .withPrecision(modifier < 0 ? ColumnType.UNLIMITED : modifier - HEADER);
      // Both cut what is too long, where the others refuse it.
      case "name" -> string(sql).withMaxBytes(NAME_BYTES);
      case "char" -> string(sql).withMaxBytes(1);
      case "timetz" ->
          ColumnType.of(Kind.OTHER, sql)
              .withScale(fraction)
              .withSyntax(Syntax.Simple.TIME_WITH_OFFSET);
      case "interval" -> interval(modifier, sql);
      case "bytea" -> ColumnType.of(Kind.BINARY, sql);
      default -> ColumnType.of(Kind.OTHER, sql);
    };
  }

  /** A type that holds any text, the empty one included. */
  static ColumnType string(String sql) {
    return ColumnType.of(Kind.TEXT, sql).withSyntax(Syntax.Simple.STRING);
  }

  /**
   * Money, in the currency in which the database writes 1111111 so, such as {@code 1.111.111,00 €}.
   */
  static ColumnType money(String sample, String sql) {
    Matcher digits = SAMPLE.matcher(sample);
    boolean fraction = digits.find() && digits.group(1) != null;
    // A currency without a fraction shows its notation only in its thousands, as in 1.234 kr.
    char mark = fraction ? digits.group(1).charAt(0) : sample.contains("1.1") ? ',' : '.';
    return ColumnType.of(Kind.DECIMAL, sql)
        .withPrecision(MONEY_DIGITS)
        .withScale(fraction ? digits.group(2).length() : 0)
        .withSyntax(new Syntax.Money(mark, digits.replaceFirst("").strip()));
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
    return NAME_BYTES;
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

  private static ColumnType interval(int modifier, String sql) {
    ChronoUnit finest =
        INTERVAL_FIELDS.stream()
            .filter(field -> (modifier >> field.getKey() & 1) != 0)
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(ChronoUnit.YEARS);
    return ColumnType.of(Kind.OTHER, sql)
        .withScale(Math.min(MICROSECONDS, modifier & 0xffff))
        .withSyntax(new Syntax.Interval(finest));
  }

  private static ColumnType timestamp(Kind kind, int fraction, String sql) {
    return ColumnType.of(kind, sql)
        .withSpecialValues()
        .withScale(fraction)
        .withRange(
            FIRST_DAY.atStartOfDay().toEpochSecond(ZoneOffset.UTC),
            LAST_TIMESTAMP_DAY.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC) - 1);
  }
}
