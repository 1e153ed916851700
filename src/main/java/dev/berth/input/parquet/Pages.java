package dev.berth.input.parquet;

import dev.berth.input.source.BulkStream;
import dev.berth.input.source.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, fetched as they are needed. */
final class Pages implements PageSource {
  /** A header is a few dozen bytes, unless its statistics quote long values. */
  private static final int MAX_HEADER_BYTES = 4 << 20;

  private static final int HEADER_BUFFER_BYTES = 256;

  private final FileBytes file;
  private final ColumnDescriptor column;
  private final CompressionCodec codec;
  private final DecodingBudget allowance;
  private @Nullable Dictionary dictionary;
  private long position;
  private long heldForDictionary;
  private long heldForPage;

  Pages(FileBytes file, ColumnDescriptor column, ColumnMetaData chunk, DecodingBudget allowance) {
    this.file = file;
    this.column = column;
    this.codec = chunk.getCodec();
    this.allowance = allowance;
    // Writers leave either offset at 0 when there is no such page.
    long first = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    position = first > 0 && (first < data || data == 0) ? first : data;
  }

  @Override
  public DecodedPage next() throws IOException {
    PageHeader header = readHeader();
    if (header.getType() == PageType.DICTIONARY_PAGE && dictionary == null) {
      dictionary = readDictionary(header);
      header = readHeader();
    }
    // The row being read may still refer to the page before.
    long before = heldForPage;
    heldForPage = 0;
    hold(header.getUncompressed_page_size());
    DecodedPage page =
        switch (header.getType()) {
          case DATA_PAGE -> readFirstVersion(header);
          case DATA_PAGE_V2 -> readSecondVersion(header);
          default -> throw new Damage("has a page of another kind where data belongs");
        };
    allowance.giveBack(before);
    return page;
  }

  @Override
  public boolean shouldSpill() {
    return allowance.isShort() && heldForDictionary + heldForPage > 2 * SpilledPages.PAGE_BYTES;
  }

  @Override
  public void release() {
    allowance.giveBack(heldForDictionary + heldForPage);
  }

  private Dictionary readDictionary(PageHeader header) throws IOException {
    int size = header.getUncompressed_page_size();
    int entries = header.getDictionary_page_header().getNum_values();
    Damage.unless(entries >= 0 && entries <= size, "has a dictionary of an impossible size");
    boolean indexed = column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    heldForDictionary = size + (indexed ? (long) entries * Integer.BYTES : 0);
    allowance.take(heldForDictionary);
    byte[] bytes = decompress(codec, readData(header), 0, size);
    return new Dictionary(column.getPrimitiveType(), bytes, entries);
  }

  private DecodedPage readFirstVersion(PageHeader page) throws IOException {
    DataPageHeader header = page.getData_page_header();
    byte[] bytes = decompress(codec, readData(page), 0, page.getUncompressed_page_size());
    return decoder(header.getNum_values()).firstVersion(header, bytes);
  }

  private DecodedPage readSecondVersion(PageHeader page) throws IOException {
    DataPageHeaderV2 header = page.getData_page_header_v2();
    byte[] raw = readData(page);
    int levels =
        header.getRepetition_levels_byte_length() + header.getDefinition_levels_byte_length();
    Damage.unless(levels >= 0 && levels <= raw.length, "has a page whose levels do not fit it");
    CompressionCodec used = header.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
    byte[] data = decompress(used, raw, levels, page.getUncompressed_page_size() - levels);
    return decoder(header.getNum_values()).secondVersion(header, Arrays.copyOf(raw, levels), data);
  }

  private PageHeader readHeader() throws IOException {
    Damage.unless(position > 0 && position < file.size(), "points outside itself");
    InputStream in = new BufferedInputStream(file.streamFrom(position), HEADER_BUFFER_BYTES);
    InputStream advancing =
        new BulkStream() {
          @Override
          protected int fill(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            position += Math.max(0, count);
            return count;
          }
        };
    PageHeader header = Thrift.read(new PageHeader(), advancing, MAX_HEADER_BYTES);
    int length = header.getCompressed_page_size();
    Damage.unless(
        length >= 0 && length <= file.size() - position && header.getUncompressed_page_size() >= 0,
        "has a page of an impossible size");
    return header;
  }

  private byte[] readData(PageHeader header) throws IOException {
    int length = header.getCompressed_page_size();
    allowance.makeRoom(length);
    byte[] raw = new byte[length];
    position += file.streamFrom(position).readNBytes(raw, 0, length);
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(raw);
      Damage.unless((int) crc.getValue() == header.getCrc(), "fails a page's checksum");
    }
    return raw;
  }

  private byte[] decompress(CompressionCodec used, byte[] raw, int from, int size)
      throws IOException {
    allowance.makeRoom(raw.length + Codecs.workingBytes(used, raw, from));
    return Codecs.decompress(used, raw, from, size);
  }

  private PageDecoder decoder(int size) throws Damage {
    return new PageDecoder(column, dictionary, size, this::hold);
  }

  private void hold(long bytes) {
    heldForPage += bytes;
    allowance.take(bytes);
  }
}
