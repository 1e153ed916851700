package dev.berth.input.parquet;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds the types whose bytes are an encoding that Berth does not decode. */
final class OpaqueTypes {
  /** Spark 4.0 marks a variant only in a schema of its own. */
  static final String SPARK_SCHEMA_KEY = "org.apache.spark.sql.parquet.row.metadata";

  private OpaqueTypes() {}

  /** The name of such a type for each top-level field that holds one, by the field's place. */
  static Map<Integer, String> of(List<SchemaElement> schema, @Nullable String sparkSchema) {
    boolean sparkVariants =
        sparkSchema != null && sparkSchema.matches("(?s).*[tT]ype\":\"variant\".*");
    Map<Integer, String> names = new HashMap<>();
    Iterator<SchemaElement> elements = schema.listIterator(1);
    for (int field = 0; elements.hasNext(); field++) {
      for (int left = 1; left > 0; left--) {
        SchemaElement element = elements.next();
        left += element.isSetType() ? 0 : element.getNum_children();
        String name = sparkVariants && isVariantMetadata(element) ? "VARIANT" : nameOf(element);
        if (name != null) {
          names.putIfAbsent(field, name);
        }
      }
    }
    return names;
  }

  private static boolean isVariantMetadata(SchemaElement element) {
    return element.getName().equals("metadata")
        && element.getType() == Type.BYTE_ARRAY
        && !element.isSetConverted_type();
  }

  private static @Nullable String nameOf(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    if (element.isSetConverted_type() || logical == null) {
      return element.getConverted_type() == ConvertedType.BSON ? "BSON" : null;
    }
    if (!logical.isSet()) {
      return "a newer logical type";
    }
    return switch (logical.getSetField()) {
      case VARIANT, BSON, GEOMETRY, GEOGRAPHY -> logical.getSetField().name();
      default -> null;
    };
  }
}
