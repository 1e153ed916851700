package dev.berth.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One table: its columns, its primary key, and the lease of the load that holds it now. */
public record TableInfo(
    String name, List<Column> columns, List<String> key, @Nullable Lease holder) {

  /** A column, with Berth's name for its type and the database's. */
  public record Column(String name, String type, String sqlType, boolean nullable) {}

  /** A table in a list. Its name carries the schema unless that is the connection's own. */
  public record Summary(String name, @Nullable Lease holder) {}

  /** Every table that the caller may see. */
  public record Listing(List<Summary> tables) {}

  /** A table's first rows. Values are strings, so that none loses digits. */
  public record Rows(List<String> columns, List<List<@Nullable String>> rows) {}
}
