package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows into INSERTs of many rows each, where {@code LOAD DATA LOCAL} is not allowed. */
final class InsertWriter implements RowWriter {
  private static final int BATCH_BYTES = 512 * 1024;

  /** More than the text of any number or time, with its quotes and conversion. */
  private static final int VALUE_BYTES = 100;

  private final Session session;
  private final WriteTarget target;
  private final ValueGuards guards;
  private final String insert;
  private final String tuple;

  /** How often each column's conversion names its parameter. */
  private final int[] uses;

  private final long packetBytes;
  private final List<@Nullable Object> values = new ArrayList<>();
  private long batchBytes;
  private long rows;
  private long sent;
  private long stored;

  InsertWriter(Session session, WriteTarget target) {
    this.session = session;
    this.target = target;
    guards = new ValueGuards(target.columns());
    insert =
        "insert into %s (%s) values "
            .formatted(QUOTE.of(target.table()), QUOTE.list(target.names()));
    List<String> conversions =
        target.columns().stream().map(column -> Conversions.of(column.type(), "?")).toList();
    tuple = "(" + String.join(", ", conversions) + (target.numbered() ? ", ?)" : ")");
    uses =
        conversions.stream()
            .mapToInt(sql -> (int) sql.chars().filter(c -> c == '?').count())
            .toArray();
    packetBytes =
        session.one("select @@max_allowed_packet", row -> row.getLong(1))
            - insert.getBytes(UTF_8).length;
  }

  @Override
  public void accept(Row row) {
    guards.check(row);
    long bytes = bytes(row);
    if (bytes > packetBytes) {
      // The server would answer by closing the connection, which would be taken for a transient
      // error.
      throw new Refusal(
              Code.TOO_LARGE,
              "Line %s is longer than the database's max_allowed_packet. Raise that, or allow local_infile."
                  .formatted(row.line()))
          .atLine(row.line());
    }
    if (batchBytes + bytes > Math.min(BATCH_BYTES, packetBytes)) {
      send();
    }
    batchBytes += bytes;
    rows++;
    for (int i = 0; i < target.columns().size(); i++) {
      Object value = row.isNull(i) ? null : value(row, i);
      for (int use = 0; use < uses[i]; use++) {
        values.add(value);
      }
    }
    if (target.numbered()) {
      values.add(rows);
    }
  }

  @Override
  public long finish() {
    send();
    return Diagnostics.allOf(rows, stored);
  }

  /** No statement is open between two calls. */
  @Override
  public void close() {}

  private void send() {
    if (rows == sent) {
      return;
    }
    String sql = insert + String.join(",", Collections.nCopies((int) (rows - sent), tuple));
    stored +=
        session.call(
            connection -> {
              try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < values.size(); i++) {
                  statement.setObject(i + 1, values.get(i));
                }
                return Diagnostics.strictly(
                    DriverConnection.of(connection), sent, statement::executeUpdate);
              }
            });
    sent = rows;
    batchBytes = 0;
    values.clear();
  }

  /** The most that the row takes in a statement, once the driver has escaped it. */
  private long bytes(Row row) {
    long bytes = (target.columns().size() + 1L) * VALUE_BYTES;
    for (int i = 0; i < target.columns().size(); i++) {
      ColumnType type = target.columns().get(i).type();
      if (!row.isNull(i) && (MysqlTypes.hasLength(type) || type.kind() == Kind.OTHER)) {
        byte[] text = row.array(i);
        for (int at = row.offset(i); at < row.offset(i) + row.length(i); at++) {
          boolean escaped = text[at] == '\'' || text[at] == '"' || text[at] == '\\';
          bytes += (escaped || type.kind() == Kind.BINARY ? 2L : 1L) * uses[i];
        }
      }
    }
    return bytes;
  }

  private @Nullable Object value(Row row, int i) {
    Kind kind = target.columns().get(i).type().kind();
    return switch (kind) {
      case BOOLEAN, BIGINT -> row.getLong(i);
      case REAL, DOUBLE -> row.text(i, Kind.DOUBLE);
      // As text, so that the driver applies no zone. The session's is UTC.
      case TIMESTAMPTZ -> row.text(i, Kind.TIMESTAMP);
      case BINARY ->
          HexFormat.of().formatHex(row.array(i), row.offset(i), row.offset(i) + row.length(i));
      default -> row.text(i, kind);
    };
  }
}
