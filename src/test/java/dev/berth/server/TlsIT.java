package dev.berth.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node whose certificate comes from an intermediate, and clients that know only the root. */
class TlsIT {
  private static final NodeProcess NODE = new NodeProcess();
  private static final String URL = "https://127.0.0.1:" + NODE.port();
  private static Certificates pem;

  @BeforeAll
  static void start() {
    pem =
        new Certificates()
            .selfSigned("root", Certificates.EC)
            .issued("intermediate", Certificates.EC, "root")
            .issued("node", Certificates.RSA, "intermediate")
            .joined("chain.crt", "node.crt", "intermediate.crt");
    withTls(NODE, "node.key").launch();
    await().atMost(Duration.ofMinutes(3)).until(() -> NODE.log().contains("Berth"));
    // The command retries until the port is open.
    Cli.Result first =
        Cli.run(URL, "tables", "--ca-cert", pem.path("root.crt"), "--retry-timeout", "120");
    assertThat(first.exit()).as(first.err() + NODE.log()).isZero();
  }

  @AfterAll
  static void stop() {
    NODE.close();
  }

  @Test
  void loadsAFile() {
    String file = Cli.file("orders.csv", Csv.rows(1, 50_000));

    assertThat(trusting("load", file).rowsLoaded()).isEqualTo(50_000);
  }

  @Test
  void followsABackgroundLoad() {
    Load accepted = trusting("load", Cli.file("later.csv", Csv.rows(1, 3)), "--async");

    assertThat(trusting("status", accepted.id(), "--wait").status()).isEqualTo(Status.SUCCEEDED);
  }

  @Test
  void aClientRefusesACertificateThatItDoesNotTrust() {
    Cli.Result result = Cli.run(URL, "load", Cli.file("untrusted.csv", Csv.rows(1, 1)));

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("not trusted", "--ca-cert");
  }

  @Test
  void thePortSpeaksNeitherPlainHttpNorHttp2() {
    assertThatThrownBy(() -> NODE.api().get("health/live")).hasCauseInstanceOf(IOException.class);

    String offer = "openssl s_client -alpn h2,http/1.1 -connect 127.0.0.1:$0 </dev/null";
    assertThat(Programs.run(List.of("sh", "-c", offer, String.valueOf(NODE.port()))))
        .contains("BEGIN CERTIFICATE")
        .doesNotContain("ALPN protocol: h2");
  }

  @Test
  void theKeyStoreIsItsOwnersAlone() throws IOException {
    Path store = NODE.dataDir().resolve("node-" + NODE.port() + "/tls.p12");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(store)))
        .isEqualTo("rw-------");
  }

  @Test
  void anotherCertificatesKeyStopsTheStartWithOneLine() {
    try (NodeProcess node = withTls(new NodeProcess(), "root.key").launch()) {
      assertThat(node.awaitExit()).isEqualTo(78);
      assertThat(node.log()).hasLineCount(1).contains("berth.tls.key");
    }
  }

  private static NodeProcess withTls(NodeProcess node, String key) {
    return node.with("BERTH_TLS_CERT", pem.path("chain.crt")).with("BERTH_TLS_KEY", pem.path(key));
  }

  private static Load trusting(String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--json", "--ca-cert", pem.path("root.crt")));
    Cli.Result result = Cli.run(URL, all.toArray(String[]::new));
    assertThat(result.exit()).as(result.err()).isZero();
    return Json.read(Load.class, result.out());
  }
}
