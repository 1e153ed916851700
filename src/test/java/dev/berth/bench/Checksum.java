package dev.berth.bench;

import static java.util.stream.Collectors.joining;

import dev.berth.testing.TestDatabase;
import java.util.List;

/** The count of a table's rows and the sum of their hashes, which no order changes. */
record Checksum(long rows, String sum) {

  /** Reads {@code from}: a table of the shape, or a query in brackets. */
  static Checksum of(TestDatabase database, String from, Shape shape) {
    // concat_ws passes over a null, so each value follows its column's name.
    String values =
        shape.columns().stream()
            .map(column -> "'" + column + "', " + column)
            .collect(joining(", ", "concat_ws('|', ", ")"));
    String hash =
        switch (database.kind()) {
          case "postgresql" -> "hashtextextended(t::text, 0)";
          case "h2" -> "ora_hash(" + values + ")";
          default -> "crc32(" + values + ")";
        };
    List<String> found =
        database.rows("select count(*), sum(" + hash + ") from " + from + " t").get(0);
    return new Checksum(Long.parseLong(found.get(0)), found.get(1));
  }

  static void requireSame(long rows, Checksum berth, Checksum peer) {
    if (berth.rows != rows || !berth.equals(peer)) {
      throw new AssertionError(
          "Both sides should hold the same %s rows, but Berth has %s and its peer %s."
              .formatted(rows, berth, peer));
    }
  }
}
