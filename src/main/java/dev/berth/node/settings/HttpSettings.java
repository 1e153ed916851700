package dev.berth.node.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where the node listens.
 *
 * @param idleTimeout how long an upload, or a connection between requests, may send nothing
 * @param tls with it, the port speaks HTTPS only
 */
public record HttpSettings(String host, int port, Duration idleTimeout, Optional<Tls> tls) {
  /** Shorter than the smallest PEM key in Base64, as secret stores hand it out. */
  private static final int LONGEST_PATH = 300;

  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[?(::1|0:0:0:0:0:0:0:1)]?");

  /** The PEM files of a certificate chain and its private key. */
  public record Tls(Path cert, Path key) {}

  static HttpSettings read(SettingsReader source) {
    return new HttpSettings(
        source.textOrDefault("http.host"),
        source.number("http.port", 1, 65_535),
        source.wholeSeconds("http.idle.timeout"),
        tls(source));
  }

  private static Optional<Tls> tls(SettingsReader source) {
    Optional<Path> cert = pemFile(source, "tls.cert");
    Optional<Path> key = pemFile(source, "tls.key");
    if (cert.isEmpty() != key.isEmpty()) {
      throw BadSetting.of(
          cert.isEmpty() ? "tls.cert" : "tls.key",
          "is missing. TLS needs both a certificate and a key.");
    }
    return cert.map(chain -> new Tls(chain, key.orElseThrow()));
  }

  /** Read as a secret is: a blank value, from an unset variable, must not mean plain HTTP. */
  private static Optional<Path> pemFile(SettingsReader source, String name) {
    Optional<String> value = source.secret(name);
    // Later messages quote the path, which must not turn out to be the key itself.
    if (value.filter(text -> text.contains("-----") || text.length() > LONGEST_PATH).isPresent()) {
      throw BadSetting.of(name, "must be the path of a PEM file, not its content.");
    }
    return value.map(Path::of);
  }

  /** Whether a host can only mean this machine. No name is looked up: DNS is not to be trusted. */
  public static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host.toLowerCase(Locale.ROOT)).matches();
  }
}
