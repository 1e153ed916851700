package dev.berth.database.h2;

import static dev.berth.database.h2.H2Dialect.QUOTE;

import dev.berth.database.DatabaseException;
import dev.berth.database.Fault;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;

/** Rows into one prepared insert. With no network between, a batch would save nothing. */
final class H2Writer implements RowWriter {
  private final Session session;
  private final Kind[] kinds;
  private final boolean numbered;
  private final PreparedStatement insert;
  private long rows;

  H2Writer(Session session, WriteTarget target) {
    this.session = session;
    kinds = target.columns().stream().map(column -> column.type().kind()).toArray(Kind[]::new);
    numbered = target.numbered();
    String sql =
        "insert into %s (%s) overriding system value values (%s)"
            .formatted(
                QUOTE.of(target.table()),
                QUOTE.list(target.names()),
                Session.placeholders(target.names().size()));
    insert = session.call(connection -> connection.prepareStatement(sql));
  }

  @Override
  public void accept(Row row) {
    rows++;
    try {
      session.run(connection -> insert(row));
    } catch (DatabaseException e) {
      Fault fault = e.fault();
      throw new DatabaseException(
          new Fault(fault.code(), fault.message(), rows, fault.column()), e);
    }
  }

  @Override
  public long finish() {
    return rows;
  }

  @Override
  public void close() {
    try {
      insert.close();
    } catch (SQLException e) {
      // Its connection is closed, and the statement with it.
    }
  }

  private void insert(Row row) throws SQLException {
    for (int i = 0; i < kinds.length; i++) {
      insert.setObject(i + 1, row.isNull(i) ? null : value(row, i));
    }
    if (numbered) {
      insert.setLong(kinds.length + 1, rows);
    }
    insert.executeUpdate();
  }

  private Object value(Row row, int i) {
    return switch (kinds[i]) {
      case BOOLEAN -> row.getLong(i) != 0;
      case BIGINT -> row.getLong(i);
      case DECIMAL -> row.getDecimal(i);
      case REAL -> (float) row.getDouble(i);
      case DOUBLE -> row.getDouble(i);
      case DATE -> LocalDate.ofEpochDay(row.getLong(i));
      case TIME -> LocalTime.ofNanoOfDay(row.getLong(i));
      case TIMESTAMP -> timestamp(row, i);
      case TIMESTAMPTZ -> timestamp(row, i).atOffset(ZoneOffset.UTC);
      case UUID -> new UUID(row.high(i), row.low(i));
      case TEXT, OTHER -> String.valueOf(row.text(i, Kind.TEXT));
      // H2 parses bytes as JSON, whereas it would make a JSON string of a string.
      case JSON, BINARY ->
          Arrays.copyOfRange(row.array(i), row.offset(i), row.offset(i) + row.length(i));
    };
  }

  private static LocalDateTime timestamp(Row row, int i) {
    return LocalDateTime.ofEpochSecond(row.epochSecond(i), row.nano(i), ZoneOffset.UTC);
  }
}
