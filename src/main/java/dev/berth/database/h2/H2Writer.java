package dev.berth.database.h2;

import static dev.berth.database.h2.H2Dialect.QUOTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.database.DatabaseException;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.wire.Code;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Rows into prepared inserts of many rows each. H2 sets a savepoint for every statement, and for
 * every entry of a JDBC batch too.
 */
final class H2Writer implements RowWriter {
  private static final int BATCH_VALUES = 1024;
  private static final int BATCH_BYTES = 256 * 1024;

  private final Session session;
  private final WriteTarget target;
  private final Kind[] kinds;
  private final int width;
  private final int batchRows;
  private final @Nullable Object[] values;

  /** By their number of rows. A small file never needs the long one. */
  private final Map<Integer, PreparedStatement> inserts = new HashMap<>();

  private int held;
  private long heldBytes;
  private long stored;

  H2Writer(Session session, WriteTarget target) {
    this.session = session;
    this.target = target;
    kinds = target.columns().stream().map(column -> column.type().kind()).toArray(Kind[]::new);
    width = target.names().size();
    batchRows = Math.max(1, BATCH_VALUES / Math.max(1, width));
    values = new Object[batchRows * width];
  }

  @Override
  public void accept(Row row) {
    int first = held++ * width;
    for (int i = 0; i < kinds.length; i++) {
      values[first + i] = row.isNull(i) ? null : value(row, i);
    }
    if (target.numbered()) {
      values[first + kinds.length] = stored + held;
    }
    if (held == batchRows || heldBytes > BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public long finish() {
    flush();
    return stored;
  }

  @Override
  public void close() {
    try {
      for (PreparedStatement insert : inserts.values()) {
        insert.close();
      }
    } catch (SQLException e) {
      // Their connection is closed, and the statements with it.
    }
  }

  private void flush() {
    if (held < batchRows || !insertTogether()) {
      insertSingly();
    }
    stored += held;
    held = 0;
    heldBytes = 0;
    Arrays.fill(values, null);
  }

  /** False if H2 refuses a row. It has then undone the statement, and does not say which row. */
  private boolean insertTogether() {
    try {
      session.run(connection -> insert(connection, 0, held));
      return true;
    } catch (DatabaseException e) {
      if (e.is(Code.CONSTRAINT_VIOLATION) || e.is(Code.INVALID_VALUE)) {
        return false;
      }
      throw e;
    }
  }

  private void insertSingly() {
    for (int i = 0; i < held; i++) {
      int row = i;
      try {
        session.run(connection -> insert(connection, row, 1));
      } catch (DatabaseException e) {
        throw new DatabaseException(e.fault().atRow(stored + row + 1), e);
      }
    }
  }

  private void insert(Connection connection, int firstRow, int rows) throws SQLException {
    PreparedStatement insert = inserts.get(rows);
    if (insert == null) {
      insert = connection.prepareStatement(sql(rows));
      inserts.put(rows, insert);
    }
    for (int i = 0; i < rows * width; i++) {
      insert.setObject(i + 1, values[firstRow * width + i]);
    }
    insert.executeUpdate();
  }

  private String sql(int rows) {
    return "insert into %s (%s) overriding system value values %s"
        .formatted(
            QUOTE.of(target.table()),
            QUOTE.list(target.names()),
            String.join(", ", Collections.nCopies(rows, "(" + Session.placeholders(width) + ")")));
  }

  private Object value(Row row, int i) {
    return switch (kinds[i]) {
      case BOOLEAN -> row.getLong(i) != 0;
      case BIGINT -> whole(row.getLong(i), i);
      case DECIMAL -> row.getDecimal(i);
      case REAL -> (float) row.getDouble(i);
      case DOUBLE -> row.getDouble(i);
      case DATE -> LocalDate.ofEpochDay(row.getLong(i));
      case TIME -> LocalTime.ofNanoOfDay(row.getLong(i));
      case TIMESTAMP -> timestamp(row, i);
      case TIMESTAMPTZ -> timestamp(row, i).atOffset(ZoneOffset.UTC);
      case UUID -> new UUID(row.high(i), row.low(i));
      case TEXT, OTHER -> new String(row.array(i), row.offset(i), counted(row.length(i)), UTF_8);
      // H2 parses bytes as JSON, whereas it would make a JSON string of a string.
      case JSON -> bytes(row, i);
      case BINARY -> unpadded(row, i);
    };
  }

  /** In the column's own width, which spares H2 a second value. */
  private Object whole(long value, int i) {
    if (target.columns().get(i).type().max() <= Integer.MAX_VALUE) {
      return Math.toIntExact(value);
    }
    return value;
  }

  private byte[] unpadded(Row row, int i) {
    Column column = target.columns().get(i);
    if (column.type().sql().startsWith("binary(") && row.length(i) < column.type().max()) {
      throw RowWriter.wouldChange(
          row, column.name(), "is shorter than " + column.type().sql() + ", which pads it");
    }
    return bytes(row, i);
  }

  private byte[] bytes(Row row, int i) {
    return Arrays.copyOfRange(row.array(i), row.offset(i), row.offset(i) + counted(row.length(i)));
  }

  private int counted(int bytes) {
    heldBytes += bytes;
    return bytes;
  }

  private static LocalDateTime timestamp(Row row, int i) {
    return LocalDateTime.ofEpochSecond(row.epochSecond(i), row.nano(i), ZoneOffset.UTC);
  }
}
