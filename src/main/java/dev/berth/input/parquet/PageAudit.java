package dev.berth.input.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;

/**
 * Checks the counts inside one page before the library's decoders see it. They allocate whatever a
 * count says, so that five damaged bytes could otherwise take the whole heap.
 */
final class PageAudit {
  private static final String OVERSTATED = "has a page that claims more values than it holds";

  /** Writers pad the last run or block, though never by this much. */
  private static final int PADDING = 1 << 16;

  private final ColumnDescriptor column;
  private final int values;
  private final LongConsumer heap;

  /** Tells {@code heap} of the bytes that decoding will allocate, before anything does. */
  PageAudit(ColumnDescriptor column, int values, LongConsumer heap) {
    this.column = column;
    this.values = values;
    this.heap = heap;
  }

  /** Checks a page of the first version, which holds its levels and values in one piece. */
  void checkWhole(byte[] page, Encoding repetition, Encoding definition, Encoding encoding)
      throws IOException {
    ByteBufferInputStream in = streamOf(page);
    skipLevels(in, repetition, column.getMaxRepetitionLevel());
    skipLevels(in, definition, column.getMaxDefinitionLevel());
    checkValues(in, encoding);
  }

  void checkParts(byte[] repetition, byte[] definition, byte[] data, Encoding encoding)
      throws IOException {
    checkRuns(streamOf(repetition), widthOf(column.getMaxRepetitionLevel()));
    checkRuns(streamOf(definition), widthOf(column.getMaxDefinitionLevel()));
    checkValues(streamOf(data), encoding);
  }

  private void skipLevels(ByteBufferInputStream in, Encoding encoding, int maxLevel)
      throws IOException {
    if (maxLevel == 0) {
      return;
    }
    if (encoding == Encoding.RLE) {
      checkRuns(in.sliceStream(BytesUtils.readIntLittleEndian(in)), widthOf(maxLevel));
    } else {
      in.skipFully(((long) values * widthOf(maxLevel) + 7) / Byte.SIZE);
    }
  }

  private void checkValues(ByteBufferInputStream in, Encoding encoding) throws IOException {
    if (in.available() == 0) {
      return;
    }
    if (encoding.usesDictionary()) {
      checkRuns(in, in.read());
      return;
    }
    switch (encoding) {
      case RLE -> checkRuns(in.sliceStream(BytesUtils.readIntLittleEndian(in)), 1);
      case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY -> checkDeltas(in);
      case DELTA_BYTE_ARRAY -> checkPrefixes(in);
      case BYTE_STREAM_SPLIT -> heap.accept(in.available());
      default -> {}
    }
  }

  /** Walks the runs of the hybrid of run-length encoding and bit packing. */
  private void checkRuns(ByteBufferInputStream in, int width) throws IOException {
    long longest = 0;
    for (long left = values; left > 0 && in.available() > 0; ) {
      int header = BytesUtils.readUnsignedVarInt(in);
      boolean packed = (header & 1) == 1;
      long count = (long) (header >>> 1) * (packed ? Byte.SIZE : 1);
      Damage.unless(count > 0 && (!packed || count <= left + PADDING), OVERSTATED);
      long bytes = packed ? count / Byte.SIZE * width : (width + 7) / Byte.SIZE;
      in.skipFully(Math.min(bytes, in.available()));
      longest = Math.max(longest, packed ? count : 0);
      left -= count;
    }
    heap.accept(longest * 2 * Integer.BYTES);
  }

  /** Checks the header of delta-packed integers without consuming it, and returns their count. */
  private int checkDeltas(ByteBufferInputStream in) throws IOException {
    in.mark(Integer.MAX_VALUE);
    int blockSize = BytesUtils.readUnsignedVarInt(in);
    int miniBlocks = BytesUtils.readUnsignedVarInt(in);
    int count = BytesUtils.readUnsignedVarInt(in);
    in.reset();
    Damage.unless(
        miniBlocks > 0
            && miniBlocks <= blockSize
            && blockSize <= PADDING
            && count >= 0
            && count <= values,
        OVERSTATED);
    heap.accept(((long) count + blockSize) * Long.BYTES);
    return count;
  }

  /** No value can share more with the one before it than the page has bytes. */
  private void checkPrefixes(ByteBufferInputStream in) throws IOException {
    int count = checkDeltas(in);
    DeltaBinaryPackingValuesReader prefixes = new DeltaBinaryPackingValuesReader();
    prefixes.initFromPage(values, in);
    for (int i = 0; i < count; i++) {
      Damage.unless(prefixes.readInteger() <= in.available(), OVERSTATED);
    }
    heap.accept(in.available());
    checkDeltas(in);
  }

  private static int widthOf(int maxLevel) {
    return BytesUtils.getWidthFromMaxInt(maxLevel);
  }

  private static ByteBufferInputStream streamOf(byte[] bytes) {
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
  }
}
