package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.table.Kind;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose schema has been read. Its top-level fields are the headings. */
public final class ParquetSource implements Source {
  private final FileBytes file;
  private final Bounds bounds;
  private final List<Node> fields;
  private final List<String> headings;

  /** Reads the footer, which means waiting for the whole file. */
  public ParquetSource(FileBytes file, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
    try (Allowance allowance = new Allowance(bounds)) {
      fields = Node.fieldsOf(Footer.read(file, bounds, allowance).schema());
    } catch (IOException | RuntimeException e) {
      throw Damage.refusal(e);
    }
    headings = fields.stream().map(field -> field.type().getName()).toList();
  }

  @Override
  public List<String> headings() {
    return headings;
  }

  @Override
  public Records records() {
    return new ParquetRecords(file, fields, bounds);
  }

  @Override
  public @Nullable Kind declaredKind(int index) {
    Node field = fields.get(index);
    return field.flat() ? Decoding.of(field.type().asPrimitiveType()).kind() : Kind.JSON;
  }
}
