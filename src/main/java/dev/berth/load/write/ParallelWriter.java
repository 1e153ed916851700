package dev.berth.load.write;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.RowWriter;
import dev.berth.database.WriteTarget;
import dev.berth.lease.FencedTransaction;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * Fills a hidden table over two connections, since one is bound by one core of the database. The
 * second commits its share first, which nobody sees unless the load then publishes the table.
 */
public final class ParallelWriter implements RowWriter {
  /** The rows that one connection takes in a turn: few enough for its socket's buffers. */
  public static final int BLOCK = 512;

  /** The rows after which a second connection repays opening it. */
  public static final long ALONE = 32L * BLOCK;

  private final FencedTransaction transaction;
  private final Dialect dialect;
  private final WriteTarget target;
  private final RowWriter first;
  private @Nullable FencedTransaction helper;
  private @Nullable RowWriter second;
  private RowWriter current;
  private long rows;

  ParallelWriter(FencedTransaction transaction, Dialect dialect, WriteTarget target) {
    this.transaction = transaction;
    this.dialect = dialect;
    this.target = target;
    first = dialect.writer(transaction.session(), target);
    current = first;
  }

  @Override
  public void accept(Row row) {
    try {
      current.accept(row);
    } catch (DatabaseException e) {
      throw renumbered(e, current);
    }
    if (++rows % BLOCK == 0) {
      if (rows == ALONE) {
        transaction.spareConnection().ifPresent(this::startSecond);
      }
      current = second != null && current == first ? second : first;
    }
  }

  @Override
  public long finish() {
    long taken = finish(first);
    if (helper != null && second != null) {
      taken += finish(second);
      helper.fence();
      helper.commit();
    }
    return taken;
  }

  @Override
  public void close() {
    if (helper != null) {
      // If the watchdog has given up on one connection, the other would make it wait again.
      helper.shareAbort();
    }
    first.close();
    if (second != null) {
      second.close();
    }
    if (helper != null) {
      helper.close();
    }
  }

  private void startSecond(FencedTransaction spare) {
    helper = spare;
    spare.begin();
    second = dialect.writer(spare.session(), target);
  }

  private long finish(RowWriter writer) {
    try {
      return writer.finish();
    } catch (DatabaseException e) {
      throw renumbered(e, writer);
    }
  }

  /** The database counts a refused row within its connection's share. */
  private DatabaseException renumbered(DatabaseException failure, RowWriter writer) {
    long index = failure.fault().row() - 1 - (writer == first ? ALONE : 0);
    if (second == null || index < 0) {
      return failure;
    }
    long block = index / BLOCK * 2 + (writer == first ? 1 : 0);
    long row = ALONE + block * BLOCK + index % BLOCK + 1;
    return new DatabaseException(failure.fault().atRow(row), failure);
  }
}
