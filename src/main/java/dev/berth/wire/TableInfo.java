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

  /** A page of the tables that the caller may see; {@code next} is as in {@link Load.Page}. */
  public record Listing(List<Summary> tables, @Nullable String next) {}

  /** A table's first rows. Values are strings, so that none loses digits. */
  public record Rows(List<String> columns, List<List<@Nullable String>> rows) {
    public static final int MOST = 10_000;

    /** The size of the rows, as JSON, after which an answer takes no further row. */
    public static final int MOST_BYTES = 4_000_000;

    /** Whether the answer could have taken no further row, whatever the limit. */
    public boolean isFull() {
      return rows.size() >= MOST
          || rows.stream().mapToLong(row -> Json.write(row).length).sum() >= MOST_BYTES;
    }
  }
}
