package dev.berth.database.mysql;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;

/** The expressions for types that do not read their own text. */
final class Conversions {
  private Conversions() {}

  /** What makes the column's value of a variable or a parameter; that itself for most types. */
  static String of(ColumnType type, String text) {
    if (type.kind() == Kind.BINARY) {
      return "unhex(" + text + ")";
    }
    if (MysqlTypes.base(type.sql()).equals("bit")) {
      return "cast(" + text + " as decimal(20))";
    }
    // MariaDB makes a null of text that is no shape, whereas the column refuses the text itself.
    return MysqlTypes.isSpatial(type)
        ? "coalesce(st_geomfromtext(%1$s), cast(%1$s as binary))".formatted(text)
        : text;
  }
}
