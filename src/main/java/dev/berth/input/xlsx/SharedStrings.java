package dev.berth.input.xlsx;

import dev.berth.input.source.SharedMemory;
import dev.berth.input.zip.Member;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The strings to which a workbook's cells refer by number. They are parsed only as far as a cell
 * has asked, so that a look at the first rows is quick, and what memory cannot hold goes to disk.
 */
final class SharedStrings implements AutoCloseable {
  private static final int MOST_MEMORY = 8 << 20;

  /** Less than any reader may hold without asking. */
  private static final int LEAST_MEMORY = 512 << 10;

  private static final int SHORTEST_XML = "<si><t>a</t></si>".length();

  /** For all the buffers of the pass. With several claims, one could wait for another. */
  final SharedMemory.Claim claim;

  private final @Nullable Member part;
  private @Nullable Xml xml;
  private final SharedMemory.Claim cache;
  private final PagedBytes text;

  /** Where each string starts in {@link #text}, and then where the last one ends. */
  private final PagedBytes offsets;

  private final ByteBuffer twoOffsets = ByteBuffer.allocate(2 * Integer.BYTES);
  private final Chars chars = new Chars();
  private byte[] encoded = new byte[0];
  private long count;
  private int start;
  private int length;

  SharedStrings(Workbook workbook) {
    part = workbook.strings;
    claim = workbook.bounds.heap().claim();
    cache = workbook.bounds.heap().claim();
    long size = part == null ? 0 : part.size();
    int memory = (int) Math.min(MOST_MEMORY, size);
    while (memory > LEAST_MEMORY && !cache.takeSpare(memory)) {
      memory /= 2;
    }
    // The offsets come first: with them in memory, any string is one read from disk.
    int forOffsets = (int) Math.min(memory - memory / 4, size / SHORTEST_XML * Integer.BYTES);
    offsets = new PagedBytes(workbook.file, forOffsets);
    text = new PagedBytes(workbook.file, memory - forOffsets);
    appendOffset();
  }

  /** Moves to a string, and returns the length of its UTF-8. */
  int find(int index) {
    // An invalid index is treated like one past the end.
    while (count <= index || index < 0) {
      parseNext();
    }
    offsets.read((long) index * Integer.BYTES, twoOffsets.array(), 0, twoOffsets.capacity());
    start = twoOffsets.getInt(0);
    length = twoOffsets.getInt(Integer.BYTES) - start;
    return length;
  }

  /** Copies the string that was last found. */
  void copyTo(byte[] into, int offset) {
    text.read(start, into, offset, length);
  }

  /** Checks that the strings given so far came from a sound part. */
  void finish() {
    if (xml != null) {
      xml.finish();
    }
  }

  @Override
  public void close() {
    try (claim;
        cache;
        text;
        offsets) {
      if (xml != null) {
        xml.close();
      }
    }
  }

  private void parseNext() {
    if (xml == null) {
      if (part == null) {
        throw Parts.missing("xl/sharedStrings.xml");
      }
      xml = new Xml(part, claim);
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
    xml.limit(text.size() <= Integer.MAX_VALUE, "more than 2 GiB of text");
    appendOffset();
    count++;
  }

  private void appendOffset() {
    offsets.append(twoOffsets.putInt(0, (int) text.size()).array(), Integer.BYTES);
  }
}
