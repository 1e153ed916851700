package dev.berth.table;

import java.util.Locale;

/** A table's schema and name, exactly as the database spells them. */
public record TableName(String schema, String name) {

  /** The name of the table's lease: the same for every spelling of the table. */
  public String leaseName() {
    return toString().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
