package dev.berth.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.HexFormat;

/**
 * The API's JSON: public records, lists, maps and scalars.
 *
 * <p>A record's components are named in snake_case and keep their order. An enum, or any other
 * value such as an {@code Instant}, is written as its {@code toString()}. Reading ignores unknown
 * fields and tolerates missing ones, so that a client and a server of different ages agree.
 */
public final class Json {
  private static final JSON MAPPER = JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES);

  private Json() {}

  /** The name of the field that holds a record's component. */
  public static String fieldName(RecordComponent component) {
    return JsonTree.snakeCase(component.getName());
  }

  /** The value as UTF-8, on one line. */
  public static byte[] write(Object value) {
    return text(value).getBytes(UTF_8);
  }

  public static String text(Object value) {
    try {
      return MAPPER.asString(JsonTree.of(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The value with all but ASCII escaped, which a database of any encoding can store. */
  public static String ascii(Object value) {
    StringBuilder json = new StringBuilder();
    for (char c : text(value).toCharArray()) {
      if (c < 0x80) {
        json.append(c);
      } else {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return json.toString();
  }

  /**
   * Reads one value.
   *
   * @throws IllegalArgumentException if the bytes are not JSON of that shape
   */
  public static <T> T read(Class<T> type, byte[] json) {
    try {
      Object value = JsonTree.bind(type, MAPPER.anyFrom(json));
      if (value == null) {
        throw new IOException("found null");
      }
      return type.cast(value);
    } catch (IOException | ReflectiveOperationException | ClassCastException e) {
      throw new IllegalArgumentException(
          "Not the JSON of a " + type.getSimpleName() + ": " + e.getMessage(), e);
    }
  }

  public static <T> T read(Class<T> type, String json) {
    return read(type, json.getBytes(UTF_8));
  }
}
