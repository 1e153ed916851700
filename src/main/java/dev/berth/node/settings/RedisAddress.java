package dev.berth.node.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One Redis server, from a {@code redis://} or {@code rediss://} URL. */
public record RedisAddress(
    boolean tls,
    Optional<String> user,
    Optional<String> password,
    String host,
    int port,
    int database) {

  private static final int USUAL_PORT = 6379;

  // Not java.net.URI, which takes no underscore in a host and quotes its input in every complaint.
  private static final Pattern URL =
      Pattern.compile(
          "redis(?<tls>s)?://(?:(?:(?<user>[^:\\s]*):)?(?<password>\\S+)@)?"
              + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>[1-9][0-9]{0,4}))?"
              + "(?:/(?<database>[0-9]{1,5})?)?");

  private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

  static Optional<RedisAddress> parse(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches() || BROKEN_ESCAPE.matcher(url).find()) {
      return Optional.empty();
    }
    return Optional.of(
            new RedisAddress(
                parts.group("tls") != null,
                decoded(parts.group("user")),
                decoded(parts.group("password")),
                parts.group("host").toLowerCase(Locale.ROOT),
                number(parts.group("port"), USUAL_PORT),
                number(parts.group("database"), 0)))
        .filter(address -> address.port() <= 65_535);
  }

  /** The server's name in logs, metrics and routing. It holds no secret. */
  @Override
  public String toString() {
    return host + ":" + port + (database == 0 ? "" : "/" + database);
  }

  private static Optional<String> decoded(@Nullable String part) {
    // Only in a form does a plus sign stand for a space.
    return Optional.ofNullable(part)
        .filter(text -> !text.isEmpty())
        .map(text -> URLDecoder.decode(text.replace("+", "%2B"), UTF_8));
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
