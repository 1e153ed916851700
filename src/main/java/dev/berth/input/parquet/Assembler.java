package dev.berth.input.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.source.Bounds;
import dev.berth.input.value.Cell;
import dev.berth.input.value.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;

/** Puts a row's nested values together again from their columns, as JSON. */
final class Assembler {
  /** The buffer, and its copy while it doubles. */
  private static final int HEAP_PER_BYTE = 4;

  private final Bounds bounds;
  private final DecodingBudget allowance;
  private final Cell value = new Cell();
  private final Buffer out = new Buffer();
  private Leaf[] leaves = new Leaf[0];
  private long line;
  private int allowed;

  private static final class Buffer extends ByteArrayOutputStream {
    /** Earlier cells of the row keep the array that they were given, should this one grow. */
    void lend(Cell cell, int from) {
      cell.set(Cell.Notation.NESTED, buf, from, count);
    }
  }

  /** One element of a repeated field. */
  private interface Element {
    void write() throws IOException;
  }

  Assembler(Bounds bounds, DecodingBudget allowance) {
    this.bounds = bounds;
    this.allowance = allowance;
  }

  void startRow(Leaf[] columns, long rowNumber) {
    leaves = columns;
    line = rowNumber;
    out.reset();
  }

  void read(SchemaNode field, Cell cell) throws IOException {
    if (!field.isRepeated() && skipIfAbsent(field)) {
      cell.setNull();
      return;
    }
    int from = out.size();
    writeField(field);
    out.lend(cell, from);
  }

  private void writeField(SchemaNode node) throws IOException {
    if (node.isRepeated()) {
      writeEach(node, "[", () -> writeValue(node), "]");
    } else if (skipIfAbsent(node)) {
      write("null");
    } else {
      writeValue(node);
    }
  }

  private void writeValue(SchemaNode node) throws IOException {
    if (node.type().isPrimitive()) {
      leaves[node.firstLeaf()].read(value);
      writeScalar();
      return;
    }
    LogicalTypeAnnotation logical = node.type().getLogicalTypeAnnotation();
    SchemaNode entry = node.children().get(0);
    boolean wraps = node.children().size() == 1 && entry.isRepeated();
    boolean list = logical instanceof ListLogicalTypeAnnotation;
    boolean map =
        logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation;
    if (wraps && map && entry.children().size() == 2 && entry.children().get(0).flat()) {
      writeEach(entry, "{", () -> writeMember(entry), "}");
    } else if (wraps && list && holdsElement(entry, node)) {
      writeEach(entry, "[", () -> writeField(entry.children().get(0)), "]");
    } else if (wraps && (list || map)) {
      writeField(entry);
    } else {
      writeStruct(node);
    }
  }

  /** Whether a list's repeated group holds its element. In older files it is the element. */
  private static boolean holdsElement(SchemaNode entry, SchemaNode list) {
    String name = entry.type().getName();
    return entry.children().size() == 1
        && !entry.children().get(0).isRepeated()
        && !name.equals("array")
        && !name.equals(list.type().getName() + "_tuple");
  }

  private void writeStruct(SchemaNode node) throws IOException {
    String before = "{";
    for (SchemaNode child : node.children()) {
      write(before + JsonText.quote(child.type().getName()) + ":");
      writeField(child);
      before = ",";
    }
    write("}");
  }

  private void writeMember(SchemaNode entry) throws IOException {
    leaves[entry.firstLeaf()].read(value);
    writeString();
    write(":");
    writeField(entry.children().get(1));
  }

  private void writeEach(SchemaNode repeated, String open, Element element, String close)
      throws IOException {
    write(open);
    if (!skipIfAbsent(repeated)) {
      element.write();
      while (leaves[repeated.firstLeaf()].repetition() == repeated.repetition()) {
        write(",");
        element.write();
      }
    }
    write(close);
  }

  /** An absent field still has one entry in each column under it. */
  private boolean skipIfAbsent(SchemaNode node) throws IOException {
    if (leaves[node.firstLeaf()].definition() >= node.definition()) {
      return false;
    }
    for (int i = node.firstLeaf(); i < node.endLeaf(); i++) {
      leaves[i].read(value);
    }
    return true;
  }

  private void writeScalar() throws IOException {
    if (value.notation() == Cell.Notation.NULL) {
      write("null");
    } else if (value.isJsonAsWritten()) {
      write(checkedText());
    } else {
      writeString();
    }
  }

  private void writeString() throws IOException {
    write(JsonText.quote(checkedText()));
  }

  private String checkedText() throws IOException {
    Damage.unless(
        value.notation() == Cell.Notation.BINARY || value.isValidUtf8(),
        "has a string that is not UTF-8");
    makeRoom(value.size());
    return value.text();
  }

  private void write(String json) {
    byte[] bytes = json.getBytes(UTF_8);
    makeRoom(bytes.length);
    out.writeBytes(bytes);
  }

  private void makeRoom(int more) {
    long size = (long) out.size() + more;
    if (size > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    if (size > allowed) {
      allowance.take((size - allowed) * HEAP_PER_BYTE);
      allowed = (int) size;
    }
  }
}
