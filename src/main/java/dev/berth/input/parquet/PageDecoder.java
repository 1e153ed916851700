package dev.berth.input.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Sets up the decoders for one page, having checked the counts inside it. The library's decoders
 * allocate whatever a count says, so that five damaged bytes could otherwise take the whole heap.
 */
final class PageDecoder {
  private static final String OVERSTATED = "has a page that claims more values than it holds";

  /** Writers pad the last run or block, though never by this much. */
  private static final int PADDING = 1 << 16;

  private final ColumnDescriptor column;
  private final @Nullable Dictionary dictionary;
  private final int size;
  private final LongConsumer heap;

  /** Tells {@code heap} of the bytes that decoding will allocate, before anything does. */
  PageDecoder(ColumnDescriptor column, @Nullable Dictionary dictionary, int size, LongConsumer heap)
      throws Damage {
    Damage.unless(size >= 0, OVERSTATED);
    this.column = column;
    this.dictionary = dictionary;
    this.size = size;
    this.heap = heap;
  }

  /** A page of the first version, which holds its levels and values in one piece. */
  DecodedPage firstVersion(DataPageHeader header, byte[] page) throws IOException {
    ByteBufferInputStream in = streamOf(page);
    DecodedPage.Levels repetitions =
        levels(in, header.getRepetition_level_encoding(), column.getMaxRepetitionLevel());
    DecodedPage.Levels definitions =
        levels(in, header.getDefinition_level_encoding(), column.getMaxDefinitionLevel());
    return new DecodedPage(size, repetitions, definitions, values(page, in, header.getEncoding()));
  }

  DecodedPage secondVersion(DataPageHeaderV2 header, byte[] levels, byte[] data)
      throws IOException {
    ByteBufferInputStream in = streamOf(levels);
    return new DecodedPage(
        size,
        runs(
            in.sliceStream(header.getRepetition_levels_byte_length()),
            column.getMaxRepetitionLevel()),
        runs(in, column.getMaxDefinitionLevel()),
        values(data, streamOf(data), header.getEncoding()));
  }

  private DecodedPage.Levels levels(ByteBufferInputStream in, Encoding encoding, int maxLevel)
      throws IOException {
    if (maxLevel == 0 || encoding == Encoding.RLE) {
      return runs(
          maxLevel == 0 ? in : in.sliceStream(BytesUtils.readIntLittleEndian(in)), maxLevel);
    }
    ValuesReader packed = new ByteBitPackingValuesReader(maxLevel, Packer.BIG_ENDIAN);
    packed.initFromPage(size, in);
    return packed::readInteger;
  }

  private DecodedPage.Levels runs(ByteBufferInputStream in, int maxLevel) throws IOException {
    int width = BytesUtils.getWidthFromMaxInt(maxLevel);
    return maxLevel == 0 || isOneRunOf(maxLevel, width, in)
        ? () -> maxLevel
        : hybrid(in, width)::readInt;
  }

  /** Most optional columns have no nulls, and so need no decoding of their levels. */
  private boolean isOneRunOf(int level, int width, ByteBufferInputStream in) throws IOException {
    in.mark(Integer.MAX_VALUE);
    boolean uniform =
        in.available() > 0
            && BytesUtils.readUnsignedVarInt(in) == size << 1
            && BytesUtils.readIntLittleEndianPaddedOnBitWidth(in, width) == level;
    in.reset();
    return uniform;
  }

  private Values values(byte[] page, ByteBufferInputStream in, Encoding encoding)
      throws IOException {
    PrimitiveType type = column.getPrimitiveType();
    boolean plain =
        encoding == Encoding.PLAIN && type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN;
    if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
      if (dictionary == null) {
        throw new Damage("refers to a dictionary that it lacks");
      }
      return dictionary.lookUp(hybrid(in, in.available() > 0 ? in.read() : 0));
    }
    if (plain) {
      return new PlainValues(type, page, page.length - in.available());
    }
    if (in.available() > 0) {
      checkCounts(streamOf(page, in), encoding);
    }
    ValuesReader reader =
        org.apache.parquet.column.Encoding.valueOf(encoding.name())
            .getValuesReader(column, ValuesType.VALUES);
    reader.initFromPage(size, in);
    return Values.decoded(reader, type.getPrimitiveTypeName());
  }

  private void checkCounts(ByteBufferInputStream in, Encoding encoding) throws IOException {
    switch (encoding) {
      case RLE -> checkRuns(in.sliceStream(BytesUtils.readIntLittleEndian(in)), 1);
      case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY -> checkDeltas(in);
      case DELTA_BYTE_ARRAY -> checkPrefixes(in);
      case BYTE_STREAM_SPLIT -> heap.accept(in.available());
      default -> {}
    }
  }

  /** A decoder of the hybrid of run-length encoding and bit packing. */
  private RunLengthBitPackingHybridDecoder hybrid(ByteBufferInputStream in, int width)
      throws IOException {
    in.mark(Integer.MAX_VALUE);
    checkRuns(in, width);
    in.reset();
    return new RunLengthBitPackingHybridDecoder(width, in);
  }

  private void checkRuns(ByteBufferInputStream in, int width) throws IOException {
    long longest = 0;
    for (long left = size; left > 0 && in.available() > 0; ) {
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
    Damage.unless(miniBlocks > 0 && miniBlocks <= blockSize && blockSize <= PADDING, OVERSTATED);
    Damage.unless(count >= 0 && count <= size, OVERSTATED);
    heap.accept(((long) count + blockSize) * Long.BYTES);
    return count;
  }

  /** No value can share more with the one before it than the page has bytes. */
  private void checkPrefixes(ByteBufferInputStream in) throws IOException {
    int count = checkDeltas(in);
    DeltaBinaryPackingValuesReader prefixes = new DeltaBinaryPackingValuesReader();
    prefixes.initFromPage(size, in);
    for (int i = 0; i < count; i++) {
      Damage.unless(prefixes.readInteger() <= in.available(), OVERSTATED);
    }
    heap.accept(in.available());
    checkDeltas(in);
  }

  private static ByteBufferInputStream streamOf(byte[] bytes) {
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
  }

  /** A second stream over what one has left of a page. */
  private static ByteBufferInputStream streamOf(byte[] page, ByteBufferInputStream rest)
      throws IOException {
    int length = rest.available();
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(page, page.length - length, length));
  }
}
