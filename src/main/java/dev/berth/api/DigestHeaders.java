package dev.berth.api;

import dev.berth.load.body.Digest;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The digests that a request declares. All are of the body as it is sent: a representation includes
 * its {@code Content-Encoding} (RFC 9530, section 3), and Berth takes no part of one. In a form
 * they are of the file alone, since a sender cannot know the boundary that its client will draw.
 */
final class DigestHeaders {
  private static final String MD5 = "Content-MD5";
  private static final List<String> HEADERS =
      List.of("Content-Digest", "Repr-Digest", "Digest", MD5);

  /** The last two headers are the older forms, whose values have no colons around them. */
  private static final Pattern MEMBER =
      Pattern.compile("(?i)(?:^|,) *(sha-256|sha-512|sha|md5)=:?([^:;, ]*)");

  private DigestHeaders() {}

  /** A header that cannot be checked is refused: its sender is relying on the check. */
  static List<Digest> read(Function<String, @Nullable String> headers) {
    List<Digest> digests = new ArrayList<>();
    for (String header : HEADERS) {
      String value = headers.apply(header);
      if (value != null) {
        Matcher member = MEMBER.matcher(header.equals(MD5) ? "md5=" + value : value);
        if (!member.find()) {
          throw malformed(header);
        }
        do {
          digests.add(digest(header, member.group(1).toUpperCase(Locale.ROOT), member.group(2)));
        } while (member.find());
      }
    }
    return digests;
  }

  private static Digest digest(String header, String algorithm, String base64) {
    int length =
        switch (algorithm) {
          case "MD5" -> 16;
          case "SHA" -> 20;
          case Digest.SHA_256 -> 32;
          default -> 64;
        };
    try {
      byte[] bytes = Base64.getDecoder().decode(base64);
      if (bytes.length == length) {
        return new Digest(header, algorithm, HexFormat.of().formatHex(bytes));
      }
    } catch (IllegalArgumentException notBase64) {
      // Refused below, as is a digest of the wrong length.
    }
    throw malformed(header);
  }

  private static Refusal malformed(String header) {
    return new Refusal(
        Code.BAD_REQUEST,
        header + " cannot be checked. Send Content-Digest: sha-256=:BASE64: (RFC 9530).");
  }
}
