package dev.berth.api;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The headers of a load.
 *
 * @param sha256 from {@code Content-Digest}, in hex
 */
record LoadHeaders(
    @Nullable String contentType,
    @Nullable String idempotencyKey,
    @Nullable String sha256,
    boolean respondAsync) {

  private static final int LONGEST_TYPE = 255;
  private static final Pattern SHA_256 =
      Pattern.compile("(?i)(?:^|,) *sha-256=:([A-Z0-9+/]{43}=?):");
  private static final Pattern ASYNC = Pattern.compile("(?i)(^|,) *respond-async *($|[,;])");

  /** Reads the headers from a look-up that joins a header's repeats with commas. */
  static LoadHeaders read(Function<String, @Nullable String> headers) {
    String prefer = headers.apply("Prefer");
    return new LoadHeaders(
        contentType(headers.apply("Content-Type")),
        key(headers.apply("Idempotency-Key")),
        sha256(headers.apply("Content-Digest")),
        prefer != null && ASYNC.matcher(prefer).find());
  }

  private static @Nullable String contentType(@Nullable String type) {
    if (type != null && type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
      throw new Refusal(
          Code.UNSUPPORTED_FORMAT,
          "The body is a multipart form. Send the file itself as the body: curl -X POST -T FILE.");
    }
    if (type != null && type.length() > LONGEST_TYPE) {
      throw new Refusal(Code.BAD_REQUEST, "Content-Type is longer than 255 characters.");
    }
    // It is stored with the load, in a database whose encoding may have little more than ASCII.
    return type == null ? null : type.replaceAll("[^\\t -~]", "?");
  }

  private static @Nullable String key(@Nullable String key) {
    if (key != null && key.isBlank()) {
      throw new Refusal(
          Code.BAD_REQUEST, "Idempotency-Key is empty. Give it a value, or leave it out.");
    }
    return key;
  }

  /** A digest that cannot be checked is refused: its sender is relying on the check. */
  private static @Nullable String sha256(@Nullable String digest) {
    if (digest == null) {
      return null;
    }
    Matcher found = SHA_256.matcher(digest);
    if (!found.find()) {
      throw new Refusal(
          Code.BAD_REQUEST, "Content-Digest must have the form sha-256=:BASE64: (RFC 9530).");
    }
    return HexFormat.of().formatHex(Base64.getDecoder().decode(found.group(1)));
  }
}
