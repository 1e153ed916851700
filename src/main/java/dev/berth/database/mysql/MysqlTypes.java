package dev.berth.database.mysql;

import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types of MySQL and MariaDB, and what each holds exactly. */
final class MysqlTypes implements NewColumns {
  /** The longest key of an InnoDB index, in bytes. */
  static final int KEY_BYTES = 3072;

  static final int CHARACTER_BYTES = 4;

  static final ColumnType NEW_DECIMAL = decimal("decimal(65,30)", 65, 30);

  private static final int KEY_CHARACTERS = KEY_BYTES / CHARACTER_BYTES;
  private static final int MICROSECONDS = 6;
  private static final int UNSIGNED_LONG_DIGITS = 20;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long DAY = Duration.ofDays(1).toSeconds();

  private static final Set<String> INNODB_COLUMNS =
      Set.of("db_row_id", "db_trx_id", "db_roll_ptr", "fts_doc_id");

  private static final Pattern SPATIAL =
      Pattern.compile("geom.*|(multi)?(point|linestring|polygon)");

  /**
   * A column's type as the information schema has it.
   *
   * @param size its digits, bits or characters
   * @param scale its digits after the point; -1 for none
   * @param bytes the most bytes of UTF-8 or binary data that it holds
   */
  record CatalogType(
      String sql, long size, int scale, long bytes, String comment, boolean autoIncrement) {}

  static ColumnType of(CatalogType column) {
    String sql = column.sql();
    int size = (int) Math.min(column.size(), ColumnType.UNLIMITED);
    int scale = column.scale();
    return switch (base(sql)) {
      case "tinyint" ->
          sql.equals("tinyint(1)") && !column.autoIncrement()
              ? ColumnType.of(Kind.BOOLEAN, sql)
              : integer(column, 8);
      case "smallint" -> integer(column, 16);
      case "mediumint" -> integer(column, 24);
      case "int" -> integer(column, 32);
      case "bigint" -> integer(column, 64);
      case "bit" -> size == 1 ? ColumnType.of(Kind.BOOLEAN, sql) : unsigned(column, size);
      // The server would read 0 to 99 as years near 2000.
      case "year" -> ColumnType.of(Kind.BIGINT, sql).withRange(1901, 2155);
      case "decimal" -> decimal(sql, size, scale);
      // With a scale, these round to it.
      case "float" -> scale < 0 ? ColumnType.of(Kind.REAL, sql) : decimal(sql, size, scale);
      case "double" -> scale < 0 ? ColumnType.of(Kind.DOUBLE, sql) : decimal(sql, size, scale);
      case "date" -> ColumnType.of(Kind.DATE, sql).withRange(FIRST_DAY, LAST_DAY);
      case "time" -> ColumnType.of(Kind.TIME, sql).withScale(scale);
      case "datetime" -> datetime(marked(column, Kind.TIMESTAMPTZ, Kind.TIMESTAMP), sql, scale);
      case "timestamp" ->
          ColumnType.of(Kind.TIMESTAMPTZ, sql).withScale(scale).withRange(1, Integer.MAX_VALUE);
      case "uuid" -> ColumnType.of(Kind.UUID, sql);
      case "json" -> ColumnType.of(Kind.JSON, sql);
      case "char" -> ColumnType.of(marked(column, Kind.UUID, Kind.TEXT), sql).withPrecision(size);
      case "varchar" ->
          ColumnType.of(marked(column, Kind.JSON, Kind.TEXT), sql).withPrecision(size);
      case "tinytext", "text", "mediumtext" ->
          ColumnType.of(Kind.TEXT, sql).withPrecision(size).withMaxBytes(column.bytes());
      case "longtext" -> ColumnType.of(marked(column, Kind.JSON, Kind.TEXT), sql);
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob" ->
          ColumnType.of(Kind.BINARY, sql).withMaxBytes(column.bytes());
      case "longblob", "vector" -> ColumnType.of(Kind.BINARY, sql);
      default -> ColumnType.of(Kind.OTHER, sql);
    };
  }

  /** A type's name without its length, members or attributes. */
  static String base(String sql) {
    return sql.split("[( ]", 2)[0];
  }

  static boolean isSpatial(ColumnType type) {
    return SPATIAL.matcher(base(type.sql())).matches();
  }

  /** A column's comment: what users wrote in the present one, and then Berth's own words. */
  static String comment(String present, Column column) {
    return Stream.of(
            present.replaceAll(" ?berth:[a-z]+(=[0-9a-f]+)?", ""),
            column.origin().toComment(),
            marker(column.type().kind()).orElse(""))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** How a column's comment ends, where the server has no exact type for the column's kind. */
  private static Optional<String> marker(Kind kind) {
    return kind == Kind.UUID || kind == Kind.JSON || kind == Kind.TIMESTAMPTZ
        ? Optional.of("berth:" + kind)
        : Optional.empty();
  }

  /**
   * TIMESTAMP ends in 2038, so instants go into a DATETIME in UTC. MySQL's JSON rounds numbers and
   * MariaDB's refuses deep nesting, so JSON is kept as its text.
   */
  @Override
  public ColumnType typeOf(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> ColumnType.of(kind, "tinyint(1)");
      case BIGINT -> ColumnType.integer("bigint", Long.SIZE);
      case DECIMAL -> NEW_DECIMAL;
      case REAL -> ColumnType.of(kind, "float");
      case DOUBLE -> ColumnType.of(kind, "double");
      case DATE -> ColumnType.of(kind, "date").withRange(FIRST_DAY, LAST_DAY);
      case TIME -> ColumnType.of(kind, "time(6)").withScale(MICROSECONDS);
      case TIMESTAMP, TIMESTAMPTZ -> datetime(kind, "datetime(6)", MICROSECONDS);
      case UUID -> ColumnType.of(kind, "char(36)");
      case JSON -> ColumnType.of(kind, "longtext");
      case TEXT, OTHER -> ColumnType.of(Kind.TEXT, "longtext");
      case BINARY -> ColumnType.of(kind, "longblob");
    };
  }

  @Override
  public ColumnType keyTypeOf(Kind kind) {
    return keyType(typeOf(kind), KEY_CHARACTERS);
  }

  /** The indexable form of a type of any length; other types stay as they are. */
  static ColumnType keyType(ColumnType type, int length) {
    return switch (type.kind()) {
      case TEXT, JSON ->
          ColumnType.of(type.kind(), "varchar(" + length + ")").withPrecision(length);
      case BINARY -> ColumnType.of(Kind.BINARY, "varbinary(" + length + ")").withMaxBytes(length);
      default -> type;
    };
  }

  static boolean hasLength(ColumnType type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.JSON || type.kind() == Kind.BINARY;
  }

  @Override
  public int maxNameBytes() {
    return 64;
  }

  @Override
  public boolean reserves(String name) {
    return INNODB_COLUMNS.contains(name);
  }

  private static Kind marked(CatalogType column, Kind kind, Kind otherwise) {
    return marker(kind).filter(column.comment()::endsWith).isPresent() ? kind : otherwise;
  }

  private static ColumnType integer(CatalogType column, int bits) {
    return column.sql().contains("unsigned")
        ? unsigned(column, bits)
        : ColumnType.integer(column.sql(), bits);
  }

  /** 64 bits outgrow a long, though not in a counter. */
  private static ColumnType unsigned(CatalogType column, int bits) {
    return bits == Long.SIZE && !column.autoIncrement()
        ? decimal(column.sql(), UNSIGNED_LONG_DIGITS, 0)
        : ColumnType.of(Kind.BIGINT, column.sql())
            .withRange(0, -1L >>> Math.max(1, Long.SIZE - bits));
  }

  private static ColumnType decimal(String sql, int precision, int scale) {
    return ColumnType.of(Kind.DECIMAL, sql).withPrecision(precision).withScale(scale);
  }

  private static ColumnType datetime(Kind kind, String sql, int scale) {
    return ColumnType.of(kind, sql)
        .withScale(scale)
        .withRange(FIRST_DAY * DAY, (LAST_DAY + 1) * DAY - 1);
  }
}
