package dev.berth.input;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a request's {@code Content-Type} says about its file. Without the header it is empty. */
record ContentType(String value) {
  private static final Pattern PARAMETER =
      Pattern.compile(";\\s*([^\\s;=]+)\\s*=\\s*(?:\"((?:[^\"\\\\]|\\\\.)*)\"|([^\\s;,]+))");

  @Nullable Format format() {
    return Format.ofContentType(value);
  }

  Optional<Charset> charset() {
    // The file command gives these two names where it cannot tell.
    return parameter("charset")
        .filter(name -> !name.equals("binary") && !name.equals("unknown-8bit"))
        .map(ContentType::charsetNamed);
  }

  /** Whether the first row names the columns (RFC 4180). */
  Optional<Boolean> header() {
    return parameter("header")
        .map(
            said ->
                switch (said) {
                  case "present" -> true;
                  case "absent" -> false;
                  default -> throw invalid("header", said, "present or absent");
                });
  }

  /** Only a type of text counts: some clients add their default charset to any binary body. */
  private Optional<String> parameter(String name) {
    String type = value.strip().toLowerCase(Locale.ROOT);
    if (format() == null ? !type.startsWith("text/") : format() == Format.PARQUET) {
      return Optional.empty();
    }
    return PARAMETER
        .matcher(type)
        .results()
        .filter(found -> found.group(1).equals(name))
        .map(found -> found.group(found.group(2) != null ? 2 : 3))
        .findFirst();
  }

  private static Charset charsetNamed(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw invalid("charset", name, "a character set, such as windows-1252");
    }
  }

  private static Refusal invalid(String parameter, String said, String expected) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The %s in Content-Type is '%s'. It must be %s.".formatted(parameter, said, expected));
  }
}
