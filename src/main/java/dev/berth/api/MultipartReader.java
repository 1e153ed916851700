package dev.berth.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.fileupload2.core.MultipartInput;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the parts of a {@code multipart/form-data} body while it arrives, and stores none. */
final class MultipartReader {
  private static final Pattern TYPE = Pattern.compile("(?is)\\s*multipart/form-data\\s*(;.*)?");
  private static final Pattern UNENCODED = Pattern.compile("(?i)binary|[78]bit");
  private static final int BUFFER = 16 * 1024;
  private static final int LONGEST_HEADERS = 8 * 1024;

  /** How much may come between two parts' contents, or before the first, or after the last. */
  private static final int LONGEST_GAP = 64 * 1024;

  /** More than a body can have besides the content of its only part. */
  static final int MOST_AROUND_A_PART = 2 * LONGEST_GAP + BUFFER;

  /**
   * One field of a form.
   *
   * @param fileName null for a text field
   * @param content fails with an {@link IOException} if the form is cut short inside it
   */
  record FormField(
      String name, @Nullable String fileName, @Nullable String contentType, InputStream content) {}

  private final Gaps body;
  private final MultipartInput parts;
  private @Nullable FormField current;

  MultipartReader(String contentType, InputStream body) throws IOException {
    String boundary = parameters(contentType).get("boundary");
    if (boundary == null) {
      throw malformed("its Content-Type names no boundary");
    }
    this.body = new Gaps(body);
    parts =
        MultipartInput.builder()
            .setInputStream(this.body)
            .setBoundary(boundary.getBytes(ISO_8859_1))
            .setBufferSize(BUFFER)
            .setMaxPartHeaderSize(LONGEST_HEADERS)
            .get();
    parts.setHeaderCharset(UTF_8);
  }

  static boolean isType(String contentType) {
    return TYPE.matcher(contentType).matches();
  }

  /** The next part, once the last has been read to its end. Null when the whole body has come. */
  @Nullable FormField next() throws IOException {
    body.startGap();
    if (!(current == null ? parts.skipPreamble() : parts.readBoundary())) {
      body.transferTo(OutputStream.nullOutputStream());
      return null;
    }
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : parts.readHeaders().replaceAll("\r\n[ \t]", " ").split("\r\n", -1)) {
      String[] header = line.split(":", 2);
      if (header.length == 2) {
        headers.putIfAbsent(header[0].strip(), header[1].strip());
      }
    }
    body.endGap();
    if (!UNENCODED.matcher(headers.getOrDefault("Content-Transfer-Encoding", "8bit")).matches()) {
      throw malformed("a part has a Content-Transfer-Encoding, which forms do not take (RFC 7578)");
    }
    Map<String, String> about = parameters(headers.getOrDefault("Content-Disposition", ""));
    current =
        new FormField(
            requireNonNullElse(about.get("name"), ""),
            about.containsKey("filename") ? requireNonNullElse(about.get("filename"), "") : null,
            headers.get("Content-Type"),
            parts.newInputStream());
    return current;
  }

  static Refusal malformed(String cause) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The form cannot be read: %s. Nothing was loaded. Let the client write the form and its Content-Type, as curl -F file=@FILE does."
            .formatted(cause));
  }

  /** A parameter without a value maps to null. */
  private static Map<String, @Nullable String> parameters(String header) {
    ParameterParser parser = new ParameterParser();
    parser.setLowerCaseNames(true);
    return parser.parse(header, ';');
  }

  /** Bounds what is read outside the parts' contents, which no limit on files would see. */
  private static final class Gaps extends ProxyInputStream {
    private long allowed = Long.MAX_VALUE;

    Gaps(InputStream body) {
      super(body);
    }

    void startGap() {
      allowed = LONGEST_GAP;
    }

    void endGap() {
      allowed = Long.MAX_VALUE;
    }

    @Override
    protected void afterRead(int count) {
      allowed -= Math.max(0, count);
      if (allowed < 0) {
        throw malformed("it has more than " + LONGEST_GAP / 1024 + " KiB outside its parts");
      }
    }
  }
}
