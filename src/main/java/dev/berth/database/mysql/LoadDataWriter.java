package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;

import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Row;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows into {@code LOAD DATA LOCAL}. The driver opens a file only for such a statement, and only if
 * it has been given no stream; this is Berth's one such statement, and it always has one.
 */
final class LoadDataWriter implements RowWriter {
  private static final int CHUNK = 256 * 1024;

  private final Session session;
  private final DriverConnection driver;
  private final ValueGuards guards;
  private final LoadDataEncoder lines;
  private final String sql;
  private @Nullable ChunkPipe pipe;
  private long rows;

  /** Used only by the pipe's thread, until that has been joined. */
  private long stored;

  LoadDataWriter(Session session, WriteTarget target) {
    this.session = session;
    driver = session.call(DriverConnection::of);
    guards = new ValueGuards(target.columns());
    lines = new LoadDataEncoder(target);
    sql = statement(target);
  }

  @Override
  public void accept(Row row) {
    guards.check(row);
    lines.write(row, ++rows);
    if (lines.size() >= CHUNK) {
      ChunkPipe started = pipe == null ? new ChunkPipe(this::send) : pipe;
      pipe = started;
      session.stream(connection -> started.put(lines.take()));
    }
  }

  @Override
  public long finish() {
    ChunkPipe started = pipe;
    byte[] rest = lines.take();
    session.run(
        connection -> {
          if (started == null) {
            // A small file is not worth a thread.
            send(new ByteArrayInputStream(rest));
            return;
          }
          if (rest.length > 0) {
            started.put(rest);
          }
          started.finish();
        });
    return Diagnostics.allOf(rows, stored);
  }

  @Override
  public void close() {
    ChunkPipe started = pipe;
    if (started == null || started.isDone()) {
      return;
    }
    started.giveUp();
    try {
      session.run(connection -> started.join());
    } catch (RuntimeException e) {
      // The caller has a failure already. A statement still under way would block the rollback.
      if (!started.isDone()) {
        session.abort(e, Runnable::run);
      }
    }
  }

  private void send(InputStream stream) throws SQLException {
    try (org.mariadb.jdbc.Statement statement = driver.connection().createStatement()) {
      statement.setEscapeProcessing(false);
      statement.setLocalInfileInputStream(stream);
      stored += Diagnostics.strictly(driver, stored, () -> statement.executeLargeUpdate(sql));
    }
  }

  private static String statement(WriteTarget target) {
    List<String> fields = new ArrayList<>(target.names().stream().map(QUOTE::of).toList());
    List<String> assignments = new ArrayList<>();
    for (int i = 0; i < target.columns().size(); i++) {
      String variable = "@berth_" + i;
      String value = Conversions.of(target.columns().get(i).type(), variable);
      if (!value.equals(variable)) {
        assignments.add(fields.set(i, variable) + " = " + value);
      }
    }
    return "load data local infile 'berth rows' into table %s character set utf8mb4 (%s)%s"
        .formatted(
            QUOTE.of(target.table()),
            String.join(", ", fields),
            assignments.isEmpty() ? "" : " set " + String.join(", ", assignments));
  }
}
