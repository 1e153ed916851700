package dev.berth.input.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Parquet has no durations. Arrow writes plain integers, and their unit in a schema of its own. */
final class Durations {
  static final String METADATA_KEY = "ARROW:schema";

  /** Since Arrow 0.15, this comes before a message's length. */
  private static final int CONTINUATION = -1;

  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

  private Durations() {}

  /** The units of the columns that hold durations, by their place among the file's leaves. */
  static Map<Integer, ChronoUnit> of(@Nullable String encoded, MessageType parquet) throws Damage {
    Map<Integer, ChronoUnit> units = new HashMap<>();
    if (encoded == null) {
      return units;
    }
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getMimeDecoder().decode(encoded));
    if (bytes.order(ByteOrder.LITTLE_ENDIAN).getInt() == CONTINUATION) {
      bytes.getInt();
    }
    Schema arrow = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
    List<SchemaNode> fields = SchemaNode.fieldsOf(parquet);
    for (int i = 0; i < Math.min(fields.size(), arrow.fieldsLength()); i++) {
      // A tool that rewrites a file may keep a schema that no longer fits it.
      if (fields.get(i).type().getName().equals(arrow.fields(i).name())) {
        collect(arrow.fields(i), fields.get(i), units);
      }
    }
    return units;
  }

  /** Both schemas list the same leaves in the same order, though Arrow's has fewer levels. */
  private static void collect(Field top, SchemaNode node, Map<Integer, ChronoUnit> units) {
    Deque<Field> toVisit = new ArrayDeque<>(List.of(top));
    int leaf = node.firstLeaf();
    // Arrow's offsets can form a cycle.
    for (int left = size(node); left > 0 && !toVisit.isEmpty(); ) {
      Field field = toVisit.pop();
      if (field.childrenLength() == 0) {
        if (field.typeType() == Type.Duration) {
          units.put(leaf, UNITS.get(((Duration) field.type(new Duration())).unit()));
        }
        leaf++;
      }
      int children = Math.min(field.childrenLength(), left - toVisit.size());
      for (int i = children - 1; i >= 0; i--) {
        toVisit.push(field.children(i));
      }
      left = leaf < node.endLeaf() ? left - 1 : 0;
    }
  }

  /** The most fields that Arrow can have for a node: a repeated one may be a list and its item. */
  private static int size(SchemaNode node) {
    return 2 + node.children().stream().mapToInt(Durations::size).sum();
  }
}
