package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.DatabaseException;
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
  private final CopyErrors errors;
  private final boolean notesCharacters;
  private final CopyIn copy;
  private final CopyBuffer buffer = new CopyBuffer();
  private int chunk = FIRST_CHUNK;
  private long rows;

  CopyWriter(Session session, WriteTarget target) {
    this.session = session;
    format = BinaryCopy.fits(target) ? new BinaryCopy(target) : new TextCopy(target);
    errors = new CopyErrors(target);
    notesCharacters = format instanceof TextCopy && !"UTF8".equals(encoding(session));
    String sql =
        "copy %s (%s) from stdin (format %s)"
            .formatted(QUOTE.of(target.table()), QUOTE.list(target.names()), format.name());
    copy = session.call(c -> c.unwrap(PGConnection.class).getCopyAPI().copyIn(sql));
    format.start(buffer);
  }

  @Override
  public void accept(Row row) {
    if (notesCharacters) {
      errors.noteCharacters(row);
    }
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
    try {
      return session.call(c -> copy.endCopy());
    } catch (DatabaseException e) {
      throw errors.located(e);
    }
  }

  @Override
  public void close() {
    if (!session.isAborted() && copy.isActive()) {
      session.tidy(() -> session.run(c -> copy.cancelCopy()));
    }
  }

  private void send() {
    try {
      session.stream(c -> copy.writeToCopy(buffer.array(), 0, buffer.size()));
    } catch (DatabaseException e) {
      throw errors.located(e);
    }
    buffer.clear();
  }

  /** The driver has known it since it connected. */
  private static String encoding(Session session) {
    return session.call(
        c -> String.valueOf(c.unwrap(PGConnection.class).getParameterStatus("server_encoding")));
  }
}
