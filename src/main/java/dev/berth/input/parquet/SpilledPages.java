package dev.berth.input.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/**
 * The rest of a column in a row group, decoded to disk and read back in small pages. Writers give
 * each column a page and a dictionary of a megabyte, which a wide file cannot all have in memory.
 *
 * <p>A page here is its number of entries and of bytes, then each entry's levels, then the values
 * in the plain encoding, with every number as 64 bits.
 */
final class SpilledPages implements PageSource {
  static final int PAGE_BYTES = 16 * 1024;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final PrimitiveType NUMBERS = Types.required(PrimitiveTypeName.INT64).named("n");
  private static final PrimitiveType BYTES = Types.required(PrimitiveTypeName.BINARY).named("b");

  private final Spill spill;
  private final DecodingBudget allowance;
  private final int definedLevel;
  private final boolean repeats;
  private final boolean numeric;
  private long position;
  private long held;

  /** Spills so many entries: those of a page that is still unread, and of the pages after it. */
  SpilledPages(
      ColumnDescriptor column,
      DecodedPage first,
      PageSource rest,
      long entries,
      Spill spill,
      DecodingBudget allowance)
      throws IOException {
    this.spill = spill;
    this.allowance = allowance;
    this.definedLevel = column.getMaxDefinitionLevel();
    this.repeats = column.getMaxRepetitionLevel() > 0;
    this.numeric = column.getPrimitiveType().getPrimitiveTypeName().javaType != Binary.class;
    this.position = spill.size();
    Writer writer = new Writer();
    long left = entries - writer.copy(first, entries);
    while (left > 0) {
      left -= writer.copy(rest.next(), left);
    }
    writer.flush();
    hold(0);
    rest.release();
  }

  @Override
  public DecodedPage next() {
    ByteBuffer header = ByteBuffer.wrap(spill.read(position, HEADER_BYTES));
    int entries = header.getInt();
    int length = header.getInt();
    hold(length);
    byte[] bytes = spill.read(position + HEADER_BYTES, length);
    position += HEADER_BYTES + length;
    // A leaf asks for the levels in the order in which they were written.
    DecodedPage.Levels levels = ByteBuffer.wrap(bytes)::getChar;
    int levelBytes = entries * Character.BYTES * ((repeats ? 1 : 0) + (definedLevel > 0 ? 1 : 0));
    return new DecodedPage(
        entries, levels, levels, new PlainValues(numeric ? NUMBERS : BYTES, bytes, levelBytes));
  }

  @Override
  public void release() {
    hold(0);
  }

  @Override
  public boolean shouldSpill() {
    return false;
  }

  private void hold(long bytes) {
    allowance.take(bytes);
    allowance.giveBack(held);
    held = bytes;
  }

  private final class Writer {
    private final ByteBuffer head = ByteBuffer.allocate(2 * PAGE_BYTES).position(HEADER_BYTES);
    private ByteBuffer values = newValues(2 * PAGE_BYTES);
    private int entries;

    /** Returns how many entries it took. */
    int copy(DecodedPage page, long most) throws IOException {
      int count = (int) Math.min(page.size(), most);
      for (int i = 0; i < count; i++) {
        if (repeats) {
          head.putChar((char) page.repetitions().next());
        }
        if (definedLevel == 0 || copyDefinition(page) == definedLevel) {
          copyValue(page.values());
        }
        entries++;
        if (head.position() + values.position() >= PAGE_BYTES) {
          flush();
        }
      }
      return count;
    }

    void flush() {
      head.putInt(0, entries);
      head.putInt(Integer.BYTES, head.position() - HEADER_BYTES + values.position());
      spill.append(head);
      spill.append(values);
      head.position(HEADER_BYTES);
      entries = 0;
    }

    private int copyDefinition(DecodedPage page) throws IOException {
      int definition = page.definitions().next();
      head.putChar((char) definition);
      return definition;
    }

    private void copyValue(Values from) throws IOException {
      from.next();
      if (numeric) {
        values.putLong(from.bits);
        return;
      }
      int length = from.end - from.start;
      if (Integer.BYTES + length > values.remaining()) {
        int capacity = 2 * PAGE_BYTES + length;
        hold(capacity);
        values = newValues(capacity).put(values.flip());
      }
      values.putInt(length).put(from.bytes, from.start, length);
    }

    private static ByteBuffer newValues(int capacity) {
      return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
