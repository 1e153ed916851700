package dev.berth.input.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * A file's schema and row groups.
 *
 * @param durations from {@link Durations}
 * @param opaqueTypes from {@link OpaqueTypes}
 */
record ParquetFooter(
    MessageType schema,
    List<RowGroup> groups,
    Map<Integer, ChronoUnit> durations,
    Map<Integer, String> opaqueTypes) {
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

  /** The footer's objects take about this many times its bytes. */
  private static final int HEAP_PER_BYTE = 10;

  /** As for the keys of JSON: names go into the load's record. */
  private static final int LONGEST_NAME = 1024;

  /** A list or a map takes two levels of the schema for one of JSON. */
  private static final int LEVELS_PER_DEPTH = 2;

  static ParquetFooter read(FileBytes file, Bounds bounds, DecodingBudget allowance)
      throws IOException {
    long size = file.size();
    Damage.unless(size >= MAGIC_BYTES + TAIL_BYTES, "is too short to have a footer");
    byte[] tail = file.streamFrom(size - TAIL_BYTES).readNBytes(TAIL_BYTES);
    String magic = new String(tail, Integer.BYTES, MAGIC_BYTES, ISO_8859_1);
    if (magic.equals("PARE")) {
      throw encrypted();
    }
    Damage.unless(magic.equals("PAR1"), "does not end as Parquet does");
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    long start = size - TAIL_BYTES - length;
    Damage.unless(length > 0 && start >= MAGIC_BYTES, "has a footer of an impossible length");
    allowance.take((long) length * HEAP_PER_BYTE);
    InputStream in = new BufferedInputStream(file.streamFrom(start));
    FileMetaData metadata = Thrift.read(new FileMetaData(), in, length);
    if (metadata.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    List<RowGroup> groups = metadata.getRow_groups();
    checkShape(metadata.getSchema(), bounds);
    // Without its row groups the library converts the schema alone, and not their statistics.
    metadata.setRow_groups(List.of());
    MessageType schema =
        new ParquetMetadataConverter().fromParquetMetadata(metadata).getFileMetaData().getSchema();
    checkGroups(groups, schema, bounds);
    return new ParquetFooter(
        schema,
        groups,
        Durations.of(property(metadata, Durations.METADATA_KEY), schema),
        OpaqueTypes.of(metadata.getSchema(), property(metadata, OpaqueTypes.SPARK_SCHEMA_KEY)));
  }

  /** How the values of each leaf become cells. */
  List<Decoding> decodings() {
    List<ColumnDescriptor> columns = schema.getColumns();
    return IntStream.range(0, columns.size())
        .mapToObj(i -> Decoding.of(columns.get(i).getPrimitiveType(), durations.get(i)))
        .toList();
  }

  private static @Nullable String property(FileMetaData metadata, String key) {
    return Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())
        .stream()
        .filter(entry -> entry.getKey().equals(key))
        .findFirst()
        .map(KeyValue::getValue)
        .orElse(null);
  }

  /** Checks the depth without recursion, before anything recurses into the schema. */
  private static void checkShape(List<SchemaElement> elements, Bounds bounds) throws Damage {
    if (elements.get(0).getNum_children() > bounds.columns()) {
      throw bounds.tooManyColumns(1);
    }
    Deque<Integer> childrenToCome = new ArrayDeque<>(List.of(1));
    for (SchemaElement element : elements) {
      Damage.unless(!childrenToCome.isEmpty(), "has a schema that is no tree");
      if (element.getName().length() > LONGEST_NAME) {
        throw new Refusal(
            Code.TOO_LARGE,
            "The name of the column %s is longer than %s characters. Shorten it."
                .formatted(Cell.show(element.getName()), LONGEST_NAME));
      }
      childrenToCome.push(childrenToCome.pop() - 1);
      childrenToCome.push(element.isSetType() ? 0 : element.getNum_children());
      if (childrenToCome.size() > LEVELS_PER_DEPTH * bounds.jsonDepth() + 3) {
        throw bounds.tooDeep(1);
      }
      while (!childrenToCome.isEmpty() && childrenToCome.getFirst() == 0) {
        childrenToCome.pop();
      }
    }
    Damage.unless(childrenToCome.isEmpty(), "has a schema that is no tree");
  }

  private static void checkGroups(List<RowGroup> groups, MessageType schema, Bounds bounds)
      throws Damage {
    int leaves = schema.getPaths().size();
    long bytes = 0;
    for (RowGroup group : groups) {
      Damage.unless(
          group.getNum_rows() >= 0 && group.getColumnsSize() == leaves,
          "has a row group that does not fit its schema");
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        Damage.unless(column != null && !chunk.isSetFile_path(), "lacks the data of a column");
        long size = Math.max(group.getNum_rows(), column.getTotal_uncompressed_size());
        bounds.checkFile(size);
        bytes += size;
        bounds.checkFile(bytes);
      }
    }
  }

  private static Refusal encrypted() {
    return new Refusal(
        Code.UNSUPPORTED_FORMAT, "The file looks like encrypted Parquet. Send it decrypted.");
  }
}
