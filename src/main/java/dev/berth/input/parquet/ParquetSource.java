package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.table.Kind;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose schema has been read. Its top-level fields are the headings. */
public final class ParquetSource implements Source {
  private final FileBytes file;
  private final Bounds bounds;
  private final List<SchemaNode> fields;
  private final List<String> headings;
  private final List<Decoding> decodings;
  private final Map<Integer, ChronoUnit> durations;
  private final Map<Integer, String> opaqueTypes;

  /** Reads the footer, which means waiting for the whole file. */
  public ParquetSource(FileBytes file, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
    try (DecodingBudget allowance = new DecodingBudget(bounds)) {
      ParquetFooter footer = ParquetFooter.read(file, bounds, allowance);
      fields = SchemaNode.fieldsOf(footer.schema());
      decodings = footer.decodings();
      durations = footer.durations();
      opaqueTypes = footer.opaqueTypes();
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
    SchemaNode field = fields.get(index);
    return field.flat() ? decodings.get(field.firstLeaf()).kind() : Kind.JSON;
  }

  @Override
  public @Nullable String opaqueType(int index) {
    return opaqueTypes.get(index);
  }

  @Override
  public @Nullable ChronoUnit durationUnit(int index) {
    SchemaNode field = fields.get(index);
    return field.flat() ? durations.get(field.firstLeaf()) : null;
  }
}
