package dev.berth.cli;

import dev.berth.cli.http.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Which server to ask, and how patiently. A flag wins over its environment variable. */
final class ServerOptions {
  private static final String DEFAULT_URL = "http://localhost:9080";

  @Option(
      names = "--url",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "The server. Default: BERTH_URL, or " + DEFAULT_URL + ".")
  private @Nullable String url;

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      scope = ScopeType.INHERIT,
      description = "The bearer token. Default: BERTH_TOKEN.")
  private @Nullable String token;

  @Option(
      names = "--ca-cert",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "PEM certificates to trust for https. Default: BERTH_CA_CERT.")
  private @Nullable String caCert;

  @Option(
      names = "--retry-timeout",
      paramLabel = "SECONDS",
      scope = ScopeType.INHERIT,
      description = "How long to wait for a busy table or server; 0 sends once. Default: 60.")
  private int retrySeconds = 60;

  Duration retryTimeout() {
    if (retrySeconds < 0) {
      throw Failure.usage("--retry-timeout is " + retrySeconds + ". It must be 0 or more.");
    }
    return Duration.ofSeconds(retrySeconds);
  }

  Endpoint endpoint(Map<String, String> environment) {
    URI base = parse(either(url, environment.get("BERTH_URL")).orElse(DEFAULT_URL));
    Map<String, String> headers =
        either(token, environment.get("BERTH_TOKEN"))
            .map(secret -> Map.of("Authorization", "Bearer " + headerValue("The token", secret)))
            .orElse(Map.of());
    boolean secure = base.getScheme().equalsIgnoreCase("https");
    return new Endpoint(
        base, headers, secure ? tls(either(caCert, environment.get("BERTH_CA_CERT"))) : null);
  }

  /** The value, if a header can carry it unchanged. It may be a secret, so it is never shown. */
  static String headerValue(String what, String value) {
    if (value.isBlank() || !value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw Failure.usage(what + " must be printable ASCII, and not blank.");
    }
    return value;
  }

  private static Optional<String> either(@Nullable String flag, @Nullable String variable) {
    return Optional.ofNullable(flag != null ? flag : variable)
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private static URI parse(String url) {
    String full = url.contains("://") ? url : "http://" + url;
    try {
      URI base = new URI(new URI(full.replaceAll("/+$", "")).toASCIIString());
      if (base.getScheme() != null
          && base.getScheme().matches("(?i)https?")
          && Endpoint.hasUsableAuthority(base)
          && base.getQuery() == null
          && base.getFragment() == null) {
        return base;
      }
    } catch (URISyntaxException expected) {
      // Refused below, in the same words as any other URL that will not do.
    }
    throw Failure.usage(
        "The server's URL is not usable. Write --url or BERTH_URL as http[s]://HOST[:PORT][/PATH].");
  }

  private static SSLContext tls(Optional<String> pem) {
    try {
      return pem.isPresent() ? Endpoint.trusting(Path.of(pem.get())) : SSLContext.getDefault();
    } catch (IOException | GeneralSecurityException e) {
      throw Failure.usage(
          "Cannot read the certificates of "
              + pem.orElse("this JVM")
              + " ("
              + Failure.reason(e)
              + "). Give --ca-cert a PEM file.");
    }
  }
}
