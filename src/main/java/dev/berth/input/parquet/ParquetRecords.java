package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Records;
import dev.berth.input.value.Cell;
import dev.berth.input.value.JsonText;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One pass over the row groups, with a page of each column in memory. */
final class ParquetRecords implements Records {
  /** A page of a few bytes can hold any number of rows. */
  private static final int ROWS_PER_CHECK = 1024;

  private final FileBytes file;
  private final Bounds bounds;
  private final DecodingBudget allowance;
  private final Spill spill;
  private final Assembler assembler;
  private final SchemaNode[] fields;
  private final Cell[] cells;

  private List<ColumnDescriptor> columns = List.of();
  private List<Decoding> decodings = List.of();
  private @Nullable Iterator<RowGroup> groups;
  private Leaf[] leaves = new Leaf[0];
  private long leftInGroup;
  private long line;

  ParquetRecords(FileBytes file, List<SchemaNode> fields, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
    this.allowance = new DecodingBudget(bounds);
    this.spill = new Spill(file, bounds);
    this.assembler = new Assembler(bounds, allowance);
    this.fields = fields.toArray(SchemaNode[]::new);
    this.cells = Stream.generate(Cell::new).limit(fields.size()).toArray(Cell[]::new);
  }

  @Override
  public boolean next() {
    try {
      while (leftInGroup == 0) {
        if (!nextGroup()) {
          return false;
        }
      }
      leftInGroup--;
      if (++line % ROWS_PER_CHECK == 0) {
        file.checkCancelled();
      }
      readRow();
      return true;
    } catch (IOException | RuntimeException e) {
      throw Damage.refusal(e);
    }
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public Cell[] cells() {
    return cells;
  }

  @Override
  public @Nullable Refusal flaw() {
    return null;
  }

  /** The row as a JSON object, since Parquet has no text of its own. */
  @Override
  public String text(int characters) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (int i = 0; i < fields.length && text.length() <= 2 * characters; i++) {
      Cell cell = cells[i];
      String start = cell.start(characters);
      String value = cell.isJsonAsWritten() ? start : JsonText.quote(start);
      text.add(
          JsonText.quote(fields[i].type().getName())
              + ":"
              + (cell.notation() == Cell.Notation.NULL ? "null" : value));
    }
    return text.toString();
  }

  @Override
  public void close() {
    try (allowance) {
      spill.close();
    }
  }

  private void readRow() throws IOException {
    assembler.startRow(leaves, line);
    long size = fields.length;
    for (int i = 0; i < fields.length; i++) {
      if (fields[i].flat()) {
        leaves[fields[i].firstLeaf()].read(cells[i]);
      } else {
        assembler.read(fields[i], cells[i]);
      }
      size += cells[i].size();
    }
    if (size > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    allowance.countDecoded(size);
  }

  private boolean nextGroup() throws IOException {
    if (groups == null) {
      // Each pass reads the footer again, so that it is held only under a claim on the heap.
      ParquetFooter footer = ParquetFooter.read(file, bounds, allowance);
      columns = footer.schema().getColumns();
      decodings = footer.decodings();
      groups = footer.groups().iterator();
    }
    for (Leaf leaf : leaves) {
      leaf.finish();
    }
    leaves = new Leaf[0];
    spill.close();
    if (!groups.hasNext()) {
      return false;
    }
    RowGroup group = groups.next();
    leftInGroup = group.getNum_rows();
    leaves = new Leaf[leftInGroup == 0 ? 0 : columns.size()];
    for (int i = 0; i < leaves.length; i++) {
      ColumnMetaData chunk = group.getColumns().get(i).getMeta_data();
      Pages pages = new Pages(file, columns.get(i), chunk, allowance);
      leaves[i] =
          new Leaf(
              columns.get(i), decodings.get(i), pages, chunk.getNum_values(), spill, allowance);
    }
    return true;
  }
}
