package dev.berth.input.parquet;

import dev.berth.input.value.Cell;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;

/** One column of primitive values, as far as it has been read in one row group. */
final class Leaf {
  private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

  private final Decoding.Decoder decoder;
  private final ColumnReader reader;
  private final Pages pages;
  private final int definedLevel;
  private long left;

  Leaf(ColumnDescriptor column, Pages pages) {
    this.decoder = Decoding.of(column.getPrimitiveType()).decoder();
    this.reader = new ColumnReaderImpl(column, pages, UNUSED, null);
    this.pages = pages;
    this.definedLevel = column.getMaxDefinitionLevel();
    this.left = pages.getTotalValueCount();
  }

  /** How many of the optional and repeated fields above the next value are present. */
  int definition() {
    return reader.getCurrentDefinitionLevel();
  }

  /** The depth of the list that the next value continues; 0 if it starts a row. */
  int repetition() {
    return left == 0 ? 0 : reader.getCurrentRepetitionLevel();
  }

  /** Moves the next value into a cell. */
  void read(Cell cell) throws Damage {
    Damage.unless(left-- > 0, "has a column with fewer values than rows");
    if (definition() == definedLevel) {
      decoder.decode(reader, cell);
    } else {
      cell.setNull();
    }
    reader.consume();
  }

  void finish() throws Damage {
    Damage.unless(left == 0, "has a column with more values than rows");
    pages.release();
  }
}
