package dev.berth.api.openapi;

import static org.eclipse.microprofile.openapi.OASFactory.createSchema;

import dev.berth.wire.Json;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jspecify.annotations.Nullable;

/** Describes records as {@link Json} writes them, and collects each one that it meets. */
final class Schemas {
  private final Map<String, Schema> described = new TreeMap<>();

  static Schema of(SchemaType type) {
    return createSchema().addType(type);
  }

  static Schema oneOf(List<?> choices) {
    Schema schema = of(SchemaType.STRING);
    choices.forEach(choice -> schema.addEnumeration(choice.toString()));
    return schema;
  }

  /** A reference to a record's schema. */
  Schema of(Class<?> record) {
    definition(record);
    return createSchema().ref("#/components/schemas/" + name(record));
  }

  /** The record's own schema, for a caller who knows more about it than its types say. */
  Schema definition(Class<?> record) {
    Schema schema = described.get(name(record));
    if (schema == null) {
      schema = describe(record);
      described.put(name(record), schema);
    }
    return schema;
  }

  Map<String, Schema> all() {
    return described;
  }

  /** {@code Load.Page} is {@code LoadPage}; a resource's name is left out. */
  private static String name(Class<?> record) {
    Class<?> outer = record.getEnclosingClass();
    return (outer != null && outer.isRecord() ? outer.getSimpleName() : "")
        + record.getSimpleName();
  }

  private Schema describe(Class<?> record) {
    // A field is required if it is written even for a record whose components are all unset.
    Map<?, ?> always = Json.read(Map.class, Json.write(Json.read(record, "{}")));
    Schema schema = of(SchemaType.OBJECT);
    for (RecordComponent component : record.getRecordComponents()) {
      String field = Json.fieldName(component);
      AnnotatedType type = component.getAnnotatedType();
      if (always.containsKey(field)) {
        schema.addRequired(field).addProperty(field, value(type));
      } else {
        schema.addProperty(field, present(type));
      }
    }
    return schema;
  }

  private Schema value(AnnotatedType type) {
    Schema schema = present(type);
    if (!type.isAnnotationPresent(Nullable.class)) {
      return schema;
    }
    return schema.getRef() == null
        ? schema.addType(SchemaType.NULL)
        : createSchema().addOneOf(schema).addOneOf(of(SchemaType.NULL));
  }

  private Schema present(AnnotatedType type) {
    if (type instanceof AnnotatedParameterizedType list) {
      return of(SchemaType.ARRAY).items(value(list.getAnnotatedActualTypeArguments()[0]));
    }
    Class<?> raw = (Class<?>) type.getType();
    if (raw.isRecord()) {
      return of(raw);
    }
    if (raw.isEnum()) {
      return oneOf(List.of(raw.getEnumConstants()));
    }
    return switch (raw.getSimpleName()) {
      case "boolean", "Boolean" -> of(SchemaType.BOOLEAN);
      case "int", "Integer" -> of(SchemaType.INTEGER).format("int32");
      case "long", "Long" -> of(SchemaType.INTEGER).format("int64");
      case "double", "Double" -> of(SchemaType.NUMBER);
      default -> of(SchemaType.STRING);
    };
  }
}
