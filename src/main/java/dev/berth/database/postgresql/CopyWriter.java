package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Row;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Rows into {@code COPY FROM STDIN}: binary where every column allows it, else text. */
final class CopyWriter implements RowWriter {
  /** Chunks start small, to set the database to work early, and stay in the processor's cache. */
  private static final int FIRST_CHUNK = 8 * 1024;

  private static final int LARGEST_CHUNK = 64 * 1024;

  private final Session session;
  private final CopyFormat format;
  private final CopyIn copy;
  private final CopyBuffer buffer = new CopyBuffer();
  private int chunk = FIRST_CHUNK;
  private long rows;

  CopyWriter(Session session, WriteTarget target) {
    this.session = session;
    format = BinaryCopy.fits(target) ? new BinaryCopy(target) : new TextCopy(target);
    String sql =
        "copy %s (%s) from stdin (format %s)"
            .formatted(QUOTE.of(target.table()), QUOTE.list(target.names()), format.name());
    copy = session.call(c -> c.unwrap(PGConnection.class).getCopyAPI().copyIn(sql));
    format.start(buffer);
  }

  @Override
  public void accept(Row row) {
    format.write(row, ++rows, buffer);
    if (buffer.size() >= chunk) {
      send();
      chunk = Math.min(LARGEST_CHUNK, chunk + FIRST_CHUNK);
    }
  }

  @Override
  public long finish() {
    format.end(buffer);
    send();
    return session.call(c -> copy.endCopy());
  }

  @Override
  public void close() {
    if (!session.isAborted() && copy.isActive()) {
      session.tidy(() -> session.run(c -> copy.cancelCopy()));
    }
  }

  private void send() {
    session.stream(c -> copy.writeToCopy(buffer.array(), 0, buffer.size()));
    buffer.clear();
  }
}
