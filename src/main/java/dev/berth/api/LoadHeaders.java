package dev.berth.api;

import dev.berth.load.body.Digest;
import dev.berth.wire.Code;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The headers of a load.
 *
 * @param contentType that of the file, if it is the body
 * @param formType that of the body, if it is a form
 */
record LoadHeaders(
    @Nullable String contentType,
    @Nullable String formType,
    @Nullable IdempotencyKey key,
    List<Digest> digests,
    boolean respondAsync) {

  private static final int LONGEST_TYPE = 255;
  private static final Pattern ASYNC = Pattern.compile("(?i)(^|,) *respond-async *($|[,;])");

  /**
   * Reads the headers from a look-up that joins a header's repeats with commas.
   *
   * @param length the body's declared size; negative if there is none
   */
  static LoadHeaders read(Function<String, @Nullable String> headers, long length) {
    checkWhole(headers.apply("Content-Range"), length);
    String prefer = headers.apply("Prefer");
    String key = headers.apply(IdempotencyKey.HEADER);
    String aliases = headers.apply(IdempotencyKey.ALIASES);
    String type = headers.apply("Content-Type");
    boolean form = type != null && MultipartReader.isType(type);
    return new LoadHeaders(
        form ? null : contentType(type),
        form ? checkLength(type) : null,
        key == null ? null : IdempotencyKey.read(key, aliases),
        DigestHeaders.read(headers),
        prefer != null && ASYNC.matcher(prefer).find());
  }

  private static void checkWhole(@Nullable String range, long length) {
    if (range != null && !range.equalsIgnoreCase("bytes 0-" + (length - 1) + "/" + length)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "Content-Range does not show the body to be a whole file, and Berth loads no part of"
              + " one. Send the whole file in one request, without that header.");
    }
  }

  /** A file's type, fit to be stored. */
  static @Nullable String contentType(@Nullable String type) {
    if (type != null && type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
      throw new Refusal(
          Code.UNSUPPORTED_FORMAT,
          "Of the multipart types, Berth reads only a form: curl -F file=@FILE. Or"
              + " send the file itself as the body: curl -X POST -T FILE.");
    }
    checkLength(type);
    // It is stored with the load, in a database whose encoding may have little more than ASCII.
    return type == null ? null : type.replaceAll("[^\\t -~]", "?");
  }

  private static @Nullable String checkLength(@Nullable String type) {
    if (type != null && type.length() > LONGEST_TYPE) {
      throw new Refusal(Code.BAD_REQUEST, "Content-Type is longer than 255 characters.");
    }
    return type;
  }
}
