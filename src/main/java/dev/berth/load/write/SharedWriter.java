package dev.berth.load.write;

import dev.berth.database.RowWriter;
import dev.berth.database.WriteTarget;
import dev.berth.table.Row;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets the appends of a group share one stream of rows, for as long as their columns agree. */
final class SharedWriter implements AutoCloseable {
  private final Function<WriteTarget, RowWriter> writers;
  private @Nullable WriteTarget target;
  private @Nullable RowWriter stream;
  private long sent;
  private long taken;

  SharedWriter(Function<WriteTarget, RowWriter> writers) {
    this.writers = writers;
  }

  /** A writer for one append. It counts on the table to take every row; see {@link #finish}. */
  RowWriter next(WriteTarget wanted) {
    if (stream == null || !wanted.equals(target)) {
      endStream();
      target = wanted;
      stream = writers.apply(wanted);
    }
    RowWriter shared = stream;
    long before = sent;
    return new RowWriter() {
      @Override
      public void accept(Row row) {
        sent++;
        shared.accept(row);
      }

      @Override
      public long finish() {
        return sent - before;
      }

      @Override
      public void close() {}
    };
  }

  /** Ends the stream. False if a trigger kept rows back, since nobody can then say whose. */
  boolean finish() {
    endStream();
    return taken == sent;
  }

  @Override
  public void close() {
    if (stream != null) {
      stream.close();
    }
  }

  private void endStream() {
    if (stream != null) {
      taken += stream.finish();
      stream.close();
      stream = null;
    }
  }
}
