package dev.berth.input.json;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.BulkStream;
import dev.berth.input.source.SharedMemory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * The stream that Jackson reads, which keeps the bytes of the current row. They give nested values
 * and rejected rows exactly as written, and a place to go on from after a broken line.
 */
final class Window extends BulkStream {
  /** The window, its copy while it grows, the cells, and what checking or converting them takes. */
  private static final int HEAP_PER_ROW_BYTE = 8;

  /** How far Jackson reads ahead, with room to spare. */
  private static final int READ_AHEAD = 16 * 1024;

  private static final long NO_ROW = -1;

  private final InputStream in;
  private final Bounds bounds;
  private final SharedMemory.Claim claim;
  private byte[] bytes = new byte[2 * READ_AHEAD];

  // Positions in the file: of bytes[0], of the next byte to hand out, and of the end of those held.
  private long base;
  private long position;
  private long end;

  private long rowStart = NO_ROW;
  private long lastRowEnd;
  private long line = 1;

  Window(InputStream in, Bounds bounds) {
    this.in = in;
    this.bounds = bounds;
    this.claim = bounds.heap().claim();
  }

  /** Keeps everything from here on, until {@link #release}. */
  void keepFrom(long start, long startLine) {
    rowStart = start;
    line = startLine;
  }

  /** Lets go of the bytes before a position. */
  void release(long upTo) {
    rowStart = NO_ROW;
    lastRowEnd = upTo;
  }

  long firstKept() {
    return rowStart == NO_ROW ? lastRowEnd : rowStart;
  }

  /** The array that holds the kept bytes. It may be another after the next read. */
  byte[] array() {
    return bytes;
  }

  int indexOf(long filePosition) {
    return (int) (filePosition - base);
  }

  /** The byte at a position that is kept or next to come; -1 at the end of the file. */
  int byteAt(long filePosition) throws IOException {
    return filePosition < end || readMore() ? bytes[indexOf(filePosition)] & 0xFF : -1;
  }

  /** Whether this ASCII text is at a kept position. */
  boolean startsWith(long filePosition, String text) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      if (byteAt(filePosition + i) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Hands out the bytes from a kept position again. */
  void rewindTo(long filePosition) {
    position = filePosition;
  }

  @Override
  protected int fill(byte[] into, int offset, int length) throws IOException {
    if (position == end && !readMore()) {
      return -1;
    }
    int count = (int) Math.min(length, end - position);
    System.arraycopy(bytes, indexOf(position), into, offset, count);
    position += count;
    return count;
  }

  /** Ends the pass. It is not {@code close}, which streams call on reaching the end of the file. */
  void dispose() {
    try (claim) {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean readMore() throws IOException {
    long keep = firstKept();
    int kept = (int) (end - keep);
    if (kept > bounds.rowBytes()) {
      throw rowStart == NO_ROW ? bounds.gapTooLong(line) : bounds.rowTooLong(line);
    }
    claim.cover((long) kept * HEAP_PER_ROW_BYTE);
    if (bytes.length - indexOf(end) < READ_AHEAD) {
      long roomy = Math.min(2L * bytes.length, bounds.rowBytes() + (long) READ_AHEAD);
      byte[] next = kept > bytes.length - READ_AHEAD ? new byte[(int) roomy] : bytes;
      System.arraycopy(bytes, indexOf(keep), next, 0, kept);
      bytes = next;
      base = keep;
    }
    int count = in.read(bytes, indexOf(end), READ_AHEAD);
    end += Math.max(0, count);
    return count > 0;
  }
}
