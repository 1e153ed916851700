package dev.berth.cli.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where a server is and how to speak to it.
 *
 * @param base the server's URL, without a final slash
 * @param headers sent with every request
 * @param tls present for {@code https} alone, because it is slow to set up
 */
public record Endpoint(URI base, Map<String, String> headers, @Nullable SSLContext tls) {

  /** A context that trusts the certificates in a PEM file and no others. */
  public static SSLContext trusting(Path pem) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(pem)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("ca-" + store.size(), each);
      }
    }
    if (store.size() == 0) {
      throw new CertificateException("it holds no certificate");
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  /** Whether a URL has a host, and nothing but a port beside it. */
  public static boolean hasUsableAuthority(URI base) {
    URI plain = withoutUnderscores(base);
    return plain.getHost() != null && plain.getPort() <= 65_535 && plain.getUserInfo() == null;
  }

  String host() {
    return base.getRawAuthority().substring(0, withoutUnderscores(base).getHost().length());
  }

  int port() {
    int given = withoutUnderscores(base).getPort();
    if (given >= 0) {
      return given;
    }
    return tls == null ? 80 : 443;
  }

  /** {@link URI} finds no host in a name with an underscore, such as Compose gives its services. */
  private static URI withoutUnderscores(URI base) {
    return URI.create(base.toString().replace('_', 'x'));
  }
}
