package dev.berth.input.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HexFormat;

/** How Berth parses JSON, wherever it meets it. */
public final class JsonText {
  /**
   * Depth is unbounded here, because the callers hold it to Berth's limit. Jackson decodes only
   * keys and numbers, so its bound on strings is one on those.
   */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(1 << 20)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .build())
          .build();

  /** The length of an escape that gives a character by its number. */
  public static final int ESCAPE_LENGTH = 6;

  private JsonText() {}

  /** The character that such an escape in checked JSON gives, with the next if they are a pair. */
  public static int escapedCodePoint(byte[] json, int at) {
    char first = escapedChar(json, at);
    int next = at + ESCAPE_LENGTH;
    if (Character.isHighSurrogate(first) && json[next] == '\\' && json[next + 1] == 'u') {
      char second = escapedChar(json, next);
      return Character.isLowSurrogate(second) ? Character.toCodePoint(first, second) : first;
    }
    return first;
  }

  private static char escapedChar(byte[] json, int at) {
    int value = 0;
    for (int i = at + 2; i < at + ESCAPE_LENGTH; i++) {
      value = value << 4 | HexFormat.fromHexDigit(json[i]);
    }
    return (char) value;
  }

  /**
   * A new factory. One remembers every key that its parsers have met, and nested objects may each
   * have keys of their own, so none is kept for more than a bounded amount of text.
   */
  public static JsonFactory newFactory() {
    return FACTORY.copy();
  }

  /** Text as a JSON string, in its quotes. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }
}
