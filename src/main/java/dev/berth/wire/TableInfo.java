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
  public record Rows(List<String> columns, List<List<@Nullable String>> rows) {
    public static final int MOST = 10_000;

    /** The size after which an answer takes no further row. */
    public static final int MOST_CHARACTERS = 4_000_000;

    /** What a row counts against {@link #MOST_CHARACTERS}. */
    public static long characters(List<@Nullable String> row) {
      return row.stream().mapToLong(value -> value == null ? 4 : value.length()).sum();
    }

    /** Whether the answer could have taken no further row, whatever the limit. */
    public boolean isFull() {
      return rows.size() >= MOST
          || rows.stream().mapToLong(Rows::characters).sum() >= MOST_CHARACTERS;
    }
  }
}
