package dev.berth.cli;

import static dev.berth.cli.MockServer.load;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest extends CommandFixture {
  private static final String PASSWORD = "throwaway";

  @TempDir static Path keys;
  private static SSLContext identity;
  private static String pem;
  private MockServer secure;

  @BeforeAll
  static void makeCertificateForLocalhost() throws Exception {
    Path file = keys.resolve("server.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var generate = new ProcessBuilder(keytool, "-genkeypair", "-keystore", file.toString());
    String rest =
        "-alias a -keyalg EC -dname CN=test -ext san=dns:localhost -storepass " + PASSWORD;
    generate.command().addAll(List.of(rest.split(" ")));
    assertThat(generate.start().waitFor()).isZero();

    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, PASSWORD.toCharArray());
    identity = SSLContext.getInstance("TLS");
    identity.init(managers.getKeyManagers(), null, null);
    String encoded = Base64.getMimeEncoder().encodeToString(store.getCertificate("a").getEncoded());
    String text = "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n";
    pem = Files.writeString(keys.resolve("ca.pem"), text).toString();
  }

  @BeforeEach
  void startSecureServer() throws IOException {
    HttpsServer https = HttpsServer.create(MockServer.ANY_PORT, 0);
    https.setHttpsConfigurator(new HttpsConfigurator(identity));
    secure = new MockServer(https);
    secure.on("POST", load("succeeded"));
    environment.put("BERTH_URL", "https://localhost:" + secure.port());
  }

  @AfterEach
  void stopSecureServer() {
    secure.close();
  }

  @Test
  void loadsIntoAServerThatTheCaCertVouchesFor() {
    String rows = CSV.repeat(100_000);
    environment.put("BERTH_CA_CERT", pem);
    assertThat(berth("load", file("orders.csv", rows)).exit()).isZero();
    assertThat(secure.posts().get(0).body()).isEqualTo(rows);
  }

  @Test
  void anUnknownIssuerIsRefusedAtOnce() {
    Result result = berth("load", orders());
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("not trusted", "--ca-cert");
    assertThat(clock.sleptSeconds).isEmpty();
  }

  @Test
  void aCertificateForAnotherHostIsRefused() {
    String url = "https://127.0.0.1:" + secure.port();
    assertThat(berth("load", orders(), "--url", url, "--ca-cert", pem).exit()).isEqualTo(1);
    assertThat(secure.requests).isEmpty();
  }

  @Test
  void plainHttpToATlsServerSuggestsHttps() {
    Result result = berth("tables", "--url", secure.url(), "--retry-timeout=0");
    assertThat(result.exit()).isEqualTo(75);
    assertThat(result.err()).contains("start its URL with https://");
  }

  @Test
  void aFileWithoutCertificatesIsAUsageError() {
    Result result = berth("tables", "--ca-cert", orders());
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("Give --ca-cert a PEM file");
  }
}
