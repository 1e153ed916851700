package dev.berth.input.xlsx;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.zip.Member;
import java.nio.ByteBuffer;

/**
 * The strings to which a workbook's cells refer by number. They are parsed only as far as a cell
 * has asked, so that a look at the first rows is quick, and what memory cannot hold goes to disk.
 */
final class SharedStrings implements AutoCloseable {
  /** With more, a few workbooks would take all that the node's readers share. */
  private static final long MOST_MEMORY = 8 << 20;

  private static final long LEAST_MEMORY = 512 << 10;

  private final Xml xml;
  private final SharedMemory.Claim cache;
  private final PagedBytes text;

  /** Where each string starts in {@link #text}, and then where the last one ends. */
  private final PagedBytes offsets;

  private final ByteBuffer twoOffsets = ByteBuffer.allocate(2 * Long.BYTES);
  private final Chars chars = new Chars();
  private byte[] encoded = new byte[0];
  private long count;
  private long start;
  private int length;

  SharedStrings(Member part, FileBytes file, SharedMemory heap, SharedMemory.Claim claim) {
    xml = new Xml(part, claim);
    cache = heap.claim();
    long wanted = Math.min(MOST_MEMORY, 2 * part.size());
    long memory = cache.tryCover(wanted) ? wanted : LEAST_MEMORY;
    text = new PagedBytes(file, memory - memory / 4);
    offsets = new PagedBytes(file, memory / 4);
    appendOffset();
  }

  /** Moves to a string, and returns the length of its UTF-8. */
  int find(int index) {
    if (index < 0) {
      throw xml.damaged(null);
    }
    while (count <= index) {
      parseNext();
    }
    offsets.read((long) index * Long.BYTES, twoOffsets.array(), 0, twoOffsets.capacity());
    start = twoOffsets.getLong(0);
    length = (int) (twoOffsets.getLong(Long.BYTES) - start);
    return length;
  }

  /** Copies the string that was last found. */
  void copyTo(byte[] into, int offset) {
    text.read(start, into, offset, length);
  }

  /** Checks that the strings given so far came from a sound part. */
  void finish() {
    if (count > 0) {
      xml.finish();
    }
  }

  @Override
  public void close() {
    try (cache;
        text;
        offsets) {
      xml.close();
    }
  }

  private void parseNext() {
    if (count == 0) {
      xml.root();
    }
    if (!xml.nextChild(1, "si")) {
      throw xml.damaged(null);
    }
    chars.cut(0);
    xml.readRuns(chars);
    chars.unescape();
    if (encoded.length < Chars.MOST_BYTES * chars.length()) {
      encoded = new byte[Chars.MOST_BYTES * chars.length()];
    }
    text.append(encoded, chars.encode(encoded, 0));
    appendOffset();
    count++;
  }

  private void appendOffset() {
    offsets.append(twoOffsets.putLong(0, text.size()).array(), Long.BYTES);
  }
}
