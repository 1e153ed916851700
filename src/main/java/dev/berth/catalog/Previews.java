package dev.berth.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.berth.database.Catalog;
import dev.berth.database.Dialect;
import dev.berth.database.Quoting;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Table;
import dev.berth.wire.Ellipsis;
import dev.berth.wire.Json;
import dev.berth.wire.TableInfo;
import java.io.ByteArrayOutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's first rows as text, in bounded memory. */
public final class Previews {
  /** Few, since any row may be as large as {@link #ROW_CHARACTERS} allows. */
  private static final int ROWS_PER_FETCH = 4;

  /** The characters of one row, shared among its columns. */
  private static final int ROW_CHARACTERS = 1_000_000;

  private final Catalog catalog;
  private final Quoting quote;

  public Previews(Dialect dialect) {
    this.catalog = dialect.catalog();
    this.quote = dialect.quoting();
  }

  /**
   * The JSON of {@link TableInfo.Rows}, written row by row: as objects, short values would take
   * many times its size. In the order of the primary key, if there is one. A value that was cut
   * ends in an ellipsis.
   */
  public byte[] rows(Session session, Table table, int limit) {
    List<Column> columns = table.columns();
    int most = ROW_CHARACTERS / columns.size();
    String sql =
        "select %s from %s t%s limit %s"
            .formatted(
                columns.stream()
                    .map(column -> catalog.asText(quote.of(column.name()), column, most + 1))
                    .collect(joining(", ")),
                quote.of(table.name()),
                table.key().isEmpty() ? "" : " order by " + quote.each(table.key(), "t.%s", ", "),
                limit);
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    String names = Json.text(columns.stream().map(Column::name).toList());
    json.writeBytes(("{\"columns\":" + names + ",\"rows\":[").getBytes(UTF_8));
    // PostgreSQL fetches in pieces only inside a transaction. Closing the session ends it.
    session.begin();
    catalog.limitPreview(session);
    session.run(
        connection -> {
          try (var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet result = statement.executeQuery(sql)) {
              for (long size = 0; size < TableInfo.Rows.MOST_BYTES && result.next(); ) {
                byte[] row = Json.write(read(result, columns, most));
                if (size > 0) {
                  json.write(',');
                }
                json.writeBytes(row);
                size += row.length;
              }
            }
          }
        });
    json.writeBytes("]}".getBytes(UTF_8));
    return json.toByteArray();
  }

  private List<@Nullable String> read(ResultSet result, List<Column> columns, int most)
      throws SQLException {
    List<@Nullable String> row = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      String text = result.getString(i + 1);
      row.add(
          text == null
              ? null
              : Ellipsis.atEnd(catalog.standardText(text, columns.get(i).type().kind()), most));
    }
    return row;
  }
}
