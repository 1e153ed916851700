package dev.berth.node.settings;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Where the node listens.
 *
 * @param idleTimeout how long an upload, or a connection between requests, may send nothing
 */
public record HttpSettings(String host, int port, Duration idleTimeout) {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[?(::1|0:0:0:0:0:0:0:1)]?");

  static HttpSettings read(Source source) {
    return new HttpSettings(
        source.text("http.host").orElse("127.0.0.1"),
        source.number("http.port", 9080, 1, 65_535),
        source.wholeSeconds("http.idle.timeout", "30s"));
  }

  /** Whether a host can only mean this machine. No name is looked up: DNS is not to be trusted. */
  public static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host.toLowerCase(Locale.ROOT)).matches();
  }
}
