package dev.berth.input.parquet;

import dev.berth.input.source.BulkStream;
import dev.berth.input.source.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, fetched as they are needed. */
final class Pages implements PageReader {
  /** A header is a few dozen bytes, unless its statistics quote long values. */
  private static final int MAX_HEADER_BYTES = 4 << 20;

  private static final int HEADER_BUFFER_BYTES = 256;

  /** The objects that the library makes of one entry in a dictionary of strings. */
  private static final int HEAP_PER_BINARY = 48;

  private final FileBytes file;
  private final ColumnDescriptor column;
  private final ColumnMetaData chunk;
  private final Allowance allowance;
  private long position;
  private long heldForDictionary;
  private long heldForPage;

  /** A page's header, and where its data starts. */
  private record Located(PageHeader header, long start) {}

  Pages(FileBytes file, ColumnDescriptor column, ColumnMetaData chunk, Allowance allowance) {
    this.file = file;
    this.column = column;
    this.chunk = chunk;
    this.allowance = allowance;
    // Writers leave either offset at 0 when there is no such page.
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    position = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      Located page = locate();
      return page.header().getType() == PageType.DICTIONARY_PAGE ? dictionary(page) : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataPage readPage() {
    try {
      Located page = locate();
      // The row being read may still refer to the page before.
      long before = heldForPage;
      heldForPage = 0;
      hold(page.header().getUncompressed_page_size());
      DataPage data =
          switch (page.header().getType()) {
            case DATA_PAGE -> firstVersion(page);
            case DATA_PAGE_V2 -> secondVersion(page);
            default -> throw new Damage("has a page of another kind where data belongs");
          };
      allowance.giveBack(before);
      return data;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives back the heap, once the row group has been read. */
  void release() {
    allowance.giveBack(heldForDictionary + heldForPage);
  }

  private DictionaryPage dictionary(Located page) throws IOException {
    DictionaryPageHeader header = page.header().getDictionary_page_header();
    int size = page.header().getUncompressed_page_size();
    int entries = header.getNum_values();
    Damage.unless(entries >= 0 && entries <= size, "has a dictionary of an impossible size");
    boolean binary = column.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
    long decoded = (long) entries * (binary ? HEAP_PER_BINARY : Long.BYTES);
    allowance.take(size + decoded);
    byte[] bytes = Codecs.decompress(chunk.getCodec(), fetch(page), 0, size);
    // Strings stay in the page's bytes, and numbers are copied out of them.
    allowance.giveBack(binary ? 0 : size);
    heldForDictionary = decoded + (binary ? size : 0);
    return new DictionaryPage(BytesInput.from(bytes), entries, encoding(header.getEncoding()));
  }

  private DataPage firstVersion(Located page) throws IOException {
    DataPageHeader header = page.header().getData_page_header();
    int size = page.header().getUncompressed_page_size();
    byte[] bytes = Codecs.decompress(chunk.getCodec(), fetch(page), 0, size);
    Encoding repetition = encoding(header.getRepetition_level_encoding());
    Encoding definition = encoding(header.getDefinition_level_encoding());
    Encoding values = encoding(header.getEncoding());
    audit(header.getNum_values()).checkWhole(bytes, repetition, definition, values);
    return new DataPageV1(
        BytesInput.from(bytes), header.getNum_values(), size, null, repetition, definition, values);
  }

  private DataPage secondVersion(Located page) throws IOException {
    DataPageHeaderV2 header = page.header().getData_page_header_v2();
    byte[] raw = fetch(page);
    int repetitionEnd = header.getRepetition_levels_byte_length();
    int levelsEnd = repetitionEnd + header.getDefinition_levels_byte_length();
    Damage.unless(
        repetitionEnd >= 0 && levelsEnd >= repetitionEnd && levelsEnd <= raw.length,
        "has a page whose levels do not fit it");
    byte[] repetition = Arrays.copyOfRange(raw, 0, repetitionEnd);
    byte[] definition = Arrays.copyOfRange(raw, repetitionEnd, levelsEnd);
    CompressionCodec codec =
        header.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
    int size = page.header().getUncompressed_page_size() - levelsEnd;
    byte[] data = Codecs.decompress(codec, raw, levelsEnd, size);
    Encoding values = encoding(header.getEncoding());
    audit(header.getNum_values()).checkParts(repetition, definition, data, values);
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        header.getNum_values(),
        BytesInput.from(repetition),
        BytesInput.from(definition),
        values,
        BytesInput.from(data),
        null);
  }

  private Located locate() throws IOException {
    Damage.unless(position > 0 && position < file.size(), "points outside itself");
    InputStream in = new BufferedInputStream(file.streamFrom(position), HEADER_BUFFER_BYTES);
    long[] start = {position};
    InputStream counted =
        new BulkStream() {
          @Override
          protected int fill(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            start[0] += Math.max(0, count);
            return count;
          }
        };
    PageHeader header = Thrift.read(new PageHeader(), counted, MAX_HEADER_BYTES);
    int length = header.getCompressed_page_size();
    Damage.unless(
        length >= 0 && length <= file.size() - start[0] && header.getUncompressed_page_size() >= 0,
        "has a page of an impossible size");
    return new Located(header, start[0]);
  }

  private byte[] fetch(Located page) throws IOException {
    int length = page.header().getCompressed_page_size();
    // Claims only grow, so this makes lasting room for bytes that are soon garbage.
    allowance.take(length);
    allowance.giveBack(length);
    byte[] raw = new byte[length];
    position = page.start() + file.streamFrom(page.start()).readNBytes(raw, 0, length);
    if (page.header().isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(raw);
      Damage.unless((int) crc.getValue() == page.header().getCrc(), "fails a page's checksum");
    }
    return raw;
  }

  private PageAudit audit(int values) throws Damage {
    Damage.unless(values >= 0, "has a page of an impossible size");
    return new PageAudit(column, values, this::hold);
  }

  private void hold(long bytes) {
    heldForPage += bytes;
    allowance.take(bytes);
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding written) {
    return Encoding.valueOf(written.name());
  }
}
