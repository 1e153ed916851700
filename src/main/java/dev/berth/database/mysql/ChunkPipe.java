package dev.berth.database.mysql;

import dev.berth.node.Daemons;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Carries chunks of whole rows to a thread of their own, because the driver pulls its bytes while a
 * load pushes its rows. The file is then read while the server stores what came before.
 */
final class ChunkPipe {
  /** Runs one statement that reads the stream to its end. */
  @FunctionalInterface
  interface StreamStatement {
    void send(InputStream rows) throws SQLException;
  }

  private static final byte[] END = {};

  /** After this long without rows a statement ends, before the server's read of it times out. */
  private static final long LULL_MILLIS = 500;

  private static final long POLL_MILLIS = 20;

  private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(2);
  private final FutureTask<Boolean> sending;

  ChunkPipe(StreamStatement sender) {
    sending = new FutureTask<>(() -> sendAll(sender));
    Daemons.thread("berth-load-data", sending).start();
  }

  /** Blocks while the server is behind, and throws what a statement has failed with. */
  void put(byte[] chunk) throws SQLException {
    try {
      while (!sending.isDone()) {
        if (chunks.offer(chunk, POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    join();
  }

  void finish() throws SQLException {
    put(END);
    join();
  }

  /** Drops what has not been sent, and has the thread end after its statement. Never blocks. */
  void giveUp() {
    chunks.clear();
    chunks.add(END);
  }

  boolean isDone() {
    return sending.isDone();
  }

  void join() throws SQLException {
    try {
      sending.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    }
  }

  private boolean sendAll(StreamStatement sender) throws InterruptedException, SQLException {
    for (byte[] first = chunks.take(); first.length > 0; ) {
      Burst burst = new Burst(first);
      sender.send(burst);
      first = burst.wasLast ? END : chunks.take();
    }
    return true;
  }

  private static SQLException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return DriverConnection.broken(cause);
  }

  /**
   * The chunks that one statement reads, up to the next pause in the rows. Once it has ended it
   * stays so, however often it is read.
   */
  private final class Burst extends InputStream {
    private ByteArrayInputStream chunk;
    private boolean ended;
    private boolean wasLast;

    Burst(byte[] first) {
      chunk = new ByteArrayInputStream(first);
    }

    @Override
    public int read() throws IOException {
      return current().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return current().read(into, offset, length);
    }

    private InputStream current() throws IOException {
      if (chunk.available() == 0 && !ended) {
        try {
          byte[] next = chunks.poll(LULL_MILLIS, TimeUnit.MILLISECONDS);
          wasLast = next != null && next.length == 0;
          ended = next == null || wasLast;
          chunk = new ByteArrayInputStream(next == null ? END : next);
        } catch (InterruptedException e) {
          throw new IOException(interrupted(e));
        }
      }
      return chunk;
    }
  }
}
