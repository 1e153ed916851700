package dev.berth.wire;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts between records and the plain maps and lists that jackson-jr reads and writes. Its own
 * record binding has no naming strategy and no rule for nulls by component.
 *
 * <p>Each library binder also slows the command's start. A small {@code berth load} takes 350 ms of
 * processor time on Java 17 with its class archive: 9 ms more with jackson-jr's record binding, 75
 * with Jackson Databind, and 110 with Yasson.
 */
final class JsonTree {
  /** One component of a record; an {@code optional} one is left out while it is null. */
  private record Component(String name, Method accessor, boolean optional) {}

  private static final ClassValue<List<Component>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
          List<Component> fields = new ArrayList<>();
          for (RecordComponent component : type.getRecordComponents()) {
            String name = snakeCase(component.getName());
            boolean optional =
                type == Problem.class
                    || (type == Load.class && (name.equals("preview") || name.equals("error")));
            fields.add(new Component(name, component.getAccessor(), optional));
          }
          return List.copyOf(fields);
        }
      };

  private JsonTree() {}

  /** The value as maps, lists and scalars. */
  static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Record record) {
      return ofRecord(record);
    }
    if (value instanceof Collection<?> items) {
      List<@Nullable Object> list = new ArrayList<>(items.size());
      for (Object item : items) {
        list.add(of(item));
      }
      return list;
    }
    if (value instanceof Map<?, ?> entries) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        map.put(String.valueOf(entry.getKey()), of(entry.getValue()));
      }
      return map;
    }
    return value.toString();
  }

  private static Map<String, @Nullable Object> ofRecord(Record record) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Component field : FIELDS.get(record.getClass())) {
      try {
        Object value = field.accessor().invoke(record);
        if (value != null || !field.optional()) {
          map.put(field.name(), of(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("Cannot read " + field.accessor(), e);
      }
    }
    return map;
  }

  /** The tree as a {@code type}. A tree of another shape is a {@link ClassCastException}. */
  static @Nullable Object bind(Type type, @Nullable Object tree)
      throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      return tree == null ? null : bindContainer(generic, tree);
    }
    if (!(type instanceof Class<?> raw)) {
      return tree;
    }
    if (tree == null) {
      // The element of a new array is the type's zero.
      return Array.get(Array.newInstance(raw, 1), 0);
    }
    return raw.isRecord() ? bindRecord(raw, (Map<?, ?>) tree) : bindScalar(raw, tree);
  }

  private static Object bindContainer(ParameterizedType type, Object tree)
      throws ReflectiveOperationException {
    Type[] arguments = type.getActualTypeArguments();
    if (type.getRawType() == Map.class) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) tree).entrySet()) {
        map.put(entry.getKey(), bind(arguments[1], entry.getValue()));
      }
      return Collections.unmodifiableMap(map);
    }
    List<@Nullable Object> list = new ArrayList<>();
    for (Object item : (List<?>) tree) {
      list.add(bind(arguments[0], item));
    }
    return Collections.unmodifiableList(list);
  }

  private static Object bindRecord(Class<?> type, Map<?, ?> tree)
      throws ReflectiveOperationException {
    List<Component> fields = FIELDS.get(type);
    Class<?>[] types = new Class<?>[fields.size()];
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < types.length; i++) {
      Component field = fields.get(i);
      types[i] = field.accessor().getReturnType();
      boolean missingList =
          types[i] == List.class && !field.optional() && !tree.containsKey(field.name());
      values[i] =
          missingList
              ? List.of()
              : bind(field.accessor().getGenericReturnType(), tree.get(field.name()));
    }
    Constructor<?> canonical = type.getDeclaredConstructor(types);
    return canonical.newInstance(values);
  }

  private static Object bindScalar(Class<?> type, Object tree) {
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (constant.toString().equals(tree)) {
          return constant;
        }
      }
      throw new ClassCastException("'" + tree + "' is no " + type.getSimpleName());
    }
    if (type == long.class || type == Long.class) {
      return ((Number) tree).longValue();
    }
    if (type == int.class || type == Integer.class) {
      return ((Number) tree).intValue();
    }
    if (type == double.class || type == Double.class) {
      return ((Number) tree).doubleValue();
    }
    return (type == boolean.class ? Boolean.class : type).cast(tree);
  }

  static String snakeCase(String name) {
    StringBuilder snake = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      snake.append(Character.isUpperCase(c) ? "_" : "").append(Character.toLowerCase(c));
    }
    return snake.toString();
  }
}
