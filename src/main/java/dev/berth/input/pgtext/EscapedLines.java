package dev.berth.input.pgtext;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Splits a file at the line feeds that no backslash escapes. */
final class EscapedLines implements Closeable {
  private static final int FIRST_BYTES = 16 * 1024;

  /** The buffer doubles by copying, and the unescaped values take as much again. */
  private static final int HEAP_PER_BUFFER_BYTE = 3;

  private final InputStream in;
  private final Bounds bounds;
  private final SharedMemory.Claim claim;

  byte[] bytes = new byte[FIRST_BYTES];
  int start;
  int end;
  long line;

  private int next;
  private int limit;
  private long nextLine = 1;

  /** MySQL leaves a carriage return in a value as it is, so only the first line tells. */
  private boolean endsInReturn;

  EscapedLines(InputStream in, Bounds bounds) {
    this.in = in;
    this.bounds = bounds;
    this.claim = bounds.heap().claim();
  }

  boolean next() throws IOException {
    line = nextLine++;
    start = next;
    int length = 0;
    boolean escaped = false;
    for (; start + length < limit || fill(); length++) {
      byte b = bytes[start + length];
      if (b == '\n') {
        if (!escaped) {
          break;
        }
        nextLine++;
      }
      escaped = b == '\\' && !escaped;
    }
    if (length > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    end = start + length;
    next = Math.min(limit, end + 1);
    boolean hasReturn = length > 0 && bytes[end - 1] == '\r';
    endsInReturn |= line == 1 && hasReturn;
    end -= endsInReturn && hasReturn ? 1 : 0;
    return next > start;
  }

  @Override
  public void close() throws IOException {
    try (claim) {
      in.close();
    }
  }

  /** Reads on, and keeps the present line. */
  private boolean fill() throws IOException {
    if (limit - start > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    if (start > 0) {
      System.arraycopy(bytes, start, bytes, 0, limit - start);
      limit -= start;
      start = 0;
    } else if (limit == bytes.length) {
      int size = (int) Math.min(2L * limit, bounds.rowBytes() + 1L);
      claim.cover((long) size * HEAP_PER_BUFFER_BYTE);
      bytes = Arrays.copyOf(bytes, size);
    }
    int count = in.read(bytes, limit, bytes.length - limit);
    limit += Math.max(0, count);
    return count > 0;
  }
}
