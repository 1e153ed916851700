package dev.berth.database.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.berth.database.RowWriter;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses the values that the server would change without even a warning. */
final class ValueGuards {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Pattern MEMBER = Pattern.compile("'((?:[^']|'')*+)'");

  @FunctionalInterface
  private interface Test {
    boolean passes(Row row, int column);
  }

  private record Guard(int place, String column, Test test, String finding) {}

  private final List<Guard> guards = new ArrayList<>();

  ValueGuards(List<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      guard(i, columns.get(i));
    }
  }

  void check(Row row) {
    for (int i = 0; i < guards.size(); i++) {
      Guard guard = guards.get(i);
      if (!row.isNull(guard.place()) && !guard.test().passes(row, guard.place())) {
        throw RowWriter.wouldChange(row, guard.column(), guard.finding());
      }
    }
  }

  private void guard(int place, Column column) {
    ColumnType type = column.type();
    String name = column.name();
    String base = MysqlTypes.base(type.sql());
    if (type.kind() == Kind.REAL || type.kind() == Kind.DOUBLE) {
      Test finite = (row, i) -> Double.isFinite(row.getDouble(i));
      guards.add(
          new Guard(
              place,
              name,
              finite,
              "is NaN or infinite, which MySQL cannot store (null=NaN reads a NaN as null)"));
    } else if (base.equals("char") && type.kind() == Kind.TEXT) {
      Test unpadded = (row, i) -> row.length(i) == 0 || row.array(i)[end(row, i) - 1] != ' ';
      guards.add(
          new Guard(place, name, unpadded, "ends in a space, which CHAR drops, as trim=true does"));
    } else if (base.equals("binary")) {
      Test full = (row, i) -> row.length(i) == type.max();
      guards.add(new Guard(place, name, full, "is shorter than " + type.sql() + ", which pads it"));
    } else if (base.equals("enum") || base.equals("set")) {
      // The server would also take a member in another case, or a number for its place.
      byte[][] members = members(type.sql());
      Test listed =
          base.equals("set")
              ? (row, i) -> areMembers(members, row.array(i), row.offset(i), end(row, i))
              : (row, i) -> isMember(members, row.array(i), row.offset(i), end(row, i));
      guards.add(new Guard(place, name, listed, "is not spelled as in " + type.sql()));
    } else if (base.equals("json")) {
      guards.add(
          new Guard(
              place, name, ValueGuards::keepsNumbers, "has a number that MySQL's JSON rounds"));
    }
  }

  private static int end(Row row, int column) {
    return row.offset(column) + row.length(column);
  }

  private static byte[][] members(String sql) {
    return MEMBER
        .matcher(sql)
        .results()
        .map(member -> member.group(1).replace("''", "'").translateEscapes().getBytes(UTF_8))
        .toArray(byte[][]::new);
  }

  private static boolean areMembers(byte[][] members, byte[] text, int from, int to) {
    int start = from;
    for (int i = from; i <= to; i++) {
      if (i == to || text[i] == ',') {
        if (!isMember(members, text, start, i)) {
          return false;
        }
        start = i + 1;
      }
    }
    return true;
  }

  private static boolean isMember(byte[][] members, byte[] text, int from, int to) {
    for (byte[] member : members) {
      if (Arrays.equals(member, 0, member.length, text, from, to)) {
        return true;
      }
    }
    return false;
  }

  private static boolean keepsNumbers(Row row, int column) {
    try (JsonParser parser =
        JSON.createParser(row.array(column), row.offset(column), row.length(column))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isNumeric() && !keepsNumber(parser, token)) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      // The JSON is valid, so a number is too long for the parser.
      return false;
    }
  }

  /** MySQL keeps 64-bit integers, signed or not, and makes a double of any other number. */
  private static boolean keepsNumber(JsonParser parser, JsonToken token) throws IOException {
    if (token == JsonToken.VALUE_NUMBER_INT) {
      BigInteger whole = parser.getBigIntegerValue();
      if (whole.bitLength() < (whole.signum() < 0 ? Long.SIZE : Long.SIZE + 1)) {
        return true;
      }
    }
    BigDecimal given = new BigDecimal(parser.getText());
    double kept = given.doubleValue();
    return Double.isFinite(kept)
        && given.compareTo(new BigDecimal(NumberOutput.toString(kept, true))) == 0;
  }
}
