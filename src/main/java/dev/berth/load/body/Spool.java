package dev.berth.load.body;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.berth.input.Body;
import dev.berth.input.source.Scratch;
import dev.berth.node.Deadline;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread writes while another reads them, as often as it likes. A small body stays
 * in memory; a larger one goes to a file that vanishes with the process.
 */
public final class Spool implements Body, Scratch {
  private static final int IN_MEMORY = 128 * 1024;

  /** The JDK copies each transfer through a direct buffer of its size, which the thread keeps. */
  private static final int LARGEST_TRANSFER = 256 * 1024;

  private static final Duration LONGEST_GAP = Duration.ofMillis(300);

  /** More than a load takes in while the writer pauses, or the scheduler passes it over. */
  private static final long AMPLE_LEAD = 8 * 1024 * 1024;

  private final SpoolSpace space;
  private final @Nullable String token;
  private byte[] memory = new byte[0];
  private volatile @Nullable FileChannel file;
  private long size;
  private long claimed;
  private long wanted;
  private boolean complete;
  private @Nullable RuntimeException failure;
  private @Nullable Deadline readingSince;
  private Duration waited = Duration.ZERO;

  /** Its file counts towards the token's share of the space. */
  public Spool(SpoolSpace space, @Nullable String token) {
    this.space = space;
    this.token = token;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      FileChannel channel = fileFor(bytes, offset, length);
      if (channel != null) {
        writeFully(channel, bytes, offset, length);
      }
    } catch (IOException e) {
      throw diskFault(e);
    }
    synchronized (this) {
      size += length;
      notifyAll();
    }
  }

  /** Nothing more will be written. */
  public synchronized void complete() {
    complete = true;
    notifyAll();
  }

  /** Makes every further read and write throw. */
  public synchronized void fail(RuntimeException reason) {
    if (failure == null) {
      failure = reason;
    }
    notifyAll();
  }

  /**
   * While on, a read throws {@link UploadStalled} after one long wait for the writer, or once it
   * has waited more than it has worked.
   */
  public synchronized void failOnStall(boolean on) {
    readingSince = on ? Deadline.after(Duration.ZERO) : null;
    waited = Duration.ZERO;
  }

  /** What has been written so far. */
  public synchronized long written() {
    return size;
  }

  /** Whether a load is reading while the writer writes, and has plenty before it. */
  synchronized boolean isFarAhead() {
    return readingSince != null && size - wanted > AMPLE_LEAD;
  }

  public synchronized boolean isComplete() {
    return complete;
  }

  @Override
  public synchronized long size() {
    awaitBeyond(Long.MAX_VALUE);
    return size;
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    int count;
    FileChannel channel;
    synchronized (this) {
      awaitBeyond(position);
      if (position >= size) {
        return -1;
      }
      count = (int) Math.min(Math.min(length, LARGEST_TRANSFER), size - position);
      channel = file;
      if (channel == null) {
        System.arraycopy(memory, (int) position, into, offset, count);
        return count;
      }
    }
    try {
      return channel.read(ByteBuffer.wrap(into, offset, count), position);
    } catch (IOException e) {
      throw diskFault(e);
    }
  }

  @Override
  public synchronized void checkCancelled() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public Spool newScratch() {
    return new Spool(space, token);
  }

  @Override
  public void close() {
    FileChannel channel = file;
    if (channel != null) {
      try {
        channel.close();
      } catch (IOException e) {
        // Nothing in it is needed any more.
      }
    }
    releaseSpace();
  }

  /** Keeps the bytes in memory and returns null, or returns the file that they must go to. */
  private synchronized @Nullable FileChannel fileFor(byte[] bytes, int offset, int length)
      throws IOException {
    if (failure != null) {
      throw failure;
    }
    if (file == null && size + length <= IN_MEMORY) {
      int end = (int) size + length;
      if (end > memory.length) {
        memory = Arrays.copyOf(memory, Math.min(IN_MEMORY, Math.max(end, 2 * memory.length)));
      }
      System.arraycopy(bytes, offset, memory, (int) size, length);
      return null;
    }
    if (size + length > claimed) {
      long more = Math.max(IN_MEMORY, size + length - claimed);
      space.claim(token, more);
      claimed += more;
    }
    if (file == null) {
      FileChannel channel =
          FileChannel.open(space.newFile(), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
      file = channel;
      writeFully(channel, memory, 0, (int) size);
      memory = new byte[0];
    }
    return file;
  }

  private synchronized void releaseSpace() {
    if (claimed > 0) {
      space.release(token, claimed);
      claimed = 0;
    }
  }

  private static void writeFully(FileChannel channel, byte[] bytes, int offset, int length)
      throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(LARGEST_TRANSFER, length - done);
      done += channel.write(ByteBuffer.wrap(bytes, offset + done, count));
    }
  }

  private synchronized void awaitBeyond(long position) {
    wanted = position;
    while (failure == null && !complete && size <= position) {
      Deadline gap = Deadline.after(LONGEST_GAP);
      try {
        TimeUnit.NANOSECONDS.timedWait(this, LONGEST_GAP.toNanos());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Refusal.stopping();
      }
      waited = waited.plus(gap.elapsed());
      if (readingSince != null && !complete) {
        Duration allowed = readingSince.elapsed().dividedBy(2).plus(LONGEST_GAP);
        if ((gap.passed() && size <= position) || waited.compareTo(allowed) > 0) {
          throw new UploadStalled();
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private static Refusal diskFault(IOException cause) {
    return new Refusal(
            Code.OVERLOADED,
            "This node cannot spool the file (%s). Free space in its data directory, or try again later."
                .formatted(cause.getMessage()),
            cause)
        .retryAfter(Duration.ofSeconds(10));
  }
}
