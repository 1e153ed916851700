package dev.berth.table;

/** How one database names and types the columns that Berth creates. */
public interface NewColumns {

  /** The type of a new column of this kind, which is never {@link Kind#OTHER}. */
  ColumnType typeOf(Kind kind);

  /** The type of a new primary key column, for a database that cannot index every value. */
  default ColumnType keyTypeOf(Kind kind) {
    return typeOf(kind);
  }

  /** The longest name, in bytes of UTF-8. */
  int maxNameBytes();

  /** Whether the database keeps this lower-case name for a column of its own. */
  default boolean reserves(String name) {
    return false;
  }
}
