package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.Forms;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.RawRequest;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One node as a newcomer runs it: the embedded database, no token, and a 256 MB heap. */
class EmbeddedIT {
  private static NodeProcess node;

  @BeforeAll
  static void start() {
    node =
        new NodeProcess()
            .with("BERTH_LIMITS_FILE", "48MiB")
            // Well above the 3 s for which the tests' client may keep an idle connection.
            .with("BERTH_HTTP_IDLE_TIMEOUT", "6s")
            .start();
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  /** Were any of these quadratic, it would take many times the request's timeout. */
  @Test
  void upsertsAndDeletesTakeTimeInProportionToTheirRows() {
    int rows = 60_000;
    String oneKey = "id,note\n" + "7,again\n".repeat(rows);
    node.api().post("unindexed", Csv.rows(1, rows)).load();

    assertThat(
            node.api()
                .post("unindexed?mode=upsert&key=id", Csv.rows(rows / 2 + 1, rows))
                .load()
                .rowsLoaded())
        .isEqualTo(rows);
    assertThat(node.api().post("unindexed?mode=upsert&key=id", oneKey).load().rowsLoaded()).isOne();
    assertThat(
            node.api().post("unindexed?mode=delete&key=id", Csv.rows(1, rows)).load().rowsLoaded())
        .isEqualTo(rows);
  }

  @Test
  void acknowledgedRowsSurviveKillAndAStopClosesTheDatabase() {
    assertThat(Cli.run(node.url(), "load", Cli.file("Kept Rows.csv", Csv.rows(1, 20_000))).exit())
        .isZero();
    node.api().post("kept_rows", Csv.rows(20_001, 1), "Idempotency-Key", "k").load();
    Load background = node.api().accept("kept_rows", Csv.rows(20_002, 1));

    node.kill();
    node.start();

    assertThat(
            node.api()
                .post("kept_rows", Csv.rows(20_001, 1), "Idempotency-Key", "k")
                .load()
                .replayed())
        .isTrue();
    until(() -> node.api().status(background.id()).status() == Status.SUCCEEDED);
    assertThat(
            node.api()
                .post("kept_rows?mode=delete&key=id&lock_wait=9", Csv.rows(1, 30_000))
                .load()
                .rowsLoaded())
        .isEqualTo(20_002);
    node.signal("TERM");
    assertThat(node.awaitExit()).as(node.log()).isZero();
    assertThat(node.log()).doesNotContain(" W ", " E ");
    node.start();
    assertThat(Cli.run(node.url(), "tables").out()).contains("kept_rows");
  }

  @Test
  void webPageCannotReachANodeWithoutAToken() throws IOException {
    try (RawRequest rebound =
        new RawRequest(node, "GET /v1/tables", "Host: pages.example:" + node.port())) {
      assertThat(rebound.status()).isEqualTo(403);
    }
    assertThat(node.api().post("page", "id\n1\n", "Origin", "https://pages.example").status())
        .isEqualTo(403);
    assertThat(node.api().post("page", "id\n1\n", "Origin", "null").status()).isEqualTo(403);
    assertThat(node.api().post("page", "id\n1\n", "Origin", node.url()).load().tableCreated())
        .isTrue();
  }

  @Test
  void uploadThatFallsSilentIsDropped() throws IOException {
    try (RawRequest upload = RawRequest.upload(node, "silent", 100).send("id\n1\n")) {
      assertThat(upload.status()).isIn(0, 400, 408);
    }
    until(() -> node.api().history("table=silent&status=failed").size() == 1);
    assertThat(node.api().get("v1/tables/silent").status()).isEqualTo(404);
  }

  @Test
  void eachLimitIsRefused() throws IOException {
    String columns = String.join(",", IntStream.range(0, 1001).mapToObj(i -> "c" + i).toList());
    assertThat(node.api().post("limits", columns + "\n" + columns + "\n").status()).isEqualTo(413);
    assertThat(
            node.api().post("limits", "{\"a\":" + "[".repeat(101) + "]".repeat(101) + "}").status())
        .isEqualTo(413);
    assertThat(node.api().post("limits", "id,note\n1," + "x".repeat(17 << 20) + "\n").status())
        .isEqualTo(413);
    assertThat(gzipped("id,note\n1,", "x", 300).problem().code()).isEqualTo("TOO_LARGE");
    assertThat(gzipped("id,note\n1,a\n", " ".repeat(1023) + "\n", 60).problem().detail())
        .contains("50331648 bytes");
    try (RawRequest huge = RawRequest.upload(node, "limits", 2L << 30).send("id\n")) {
      assertThat(huge.status()).isEqualTo(413);
    }
    assertThat(
            node.api()
                .post("limits", "id,note\n1," + "x".repeat(15 << 20) + "\n")
                .load()
                .tableCreated())
        .isTrue();
    assertThat(node.log()).doesNotContain("OutOfMemory");
  }

  @Test
  void sizeLimitIsOnAFormsFile() {
    String largest = "id\n1\n" + (" ".repeat(1023) + "\n").repeat(48 * 1024).substring(5);
    Function<String, Api.Answer> post =
        file ->
            node.api()
                .post(
                    "form",
                    Forms.of("b", Forms.file("a", "text/csv", file)),
                    "Content-Type",
                    Forms.type("b"));

    assertThat(post.apply(largest + "\n").status()).isEqualTo(413);
    assertThat(post.apply(largest).load().bytes()).isEqualTo(48 << 20);
  }

  @Test
  void secondNodeOnTheSamePortSaysSo() {
    try (NodeProcess second =
        new NodeProcess().with("BERTH_HTTP_PORT", "" + node.port()).launch()) {
      assertThat(second.awaitExit()).isNotZero();
      assertThat(second.log()).hasLineCount(1).contains("berth.http.port");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "BERTH_LEASE_DURATION, soon, berth.lease.duration",
    "BERTH_TOKEN, '', berth.token",
    "BERTH_HTTP_HOST, 0.0.0.0, berth.token",
    "BERTH_DB_KIND, postgresql, berth.db.url"
  })
  void badSettingStopsTheStartWithOneLine(String name, String value, String named) {
    try (NodeProcess bad = new NodeProcess().with(name, value).launch()) {
      assertThat(bad.awaitExit()).isNotZero();
      assertThat(bad.log()).hasLineCount(1).contains(named);
    }
  }

  /** Posts a gzip of a head and then so many mebibytes of a filler, as one member each. */
  private static Api.Answer gzipped(String head, String filler, int mebibytes) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(gzip(head));
    byte[] member = gzip(filler.repeat((1 << 20) / filler.length()));
    for (int i = 0; i < mebibytes; i++) {
      file.write(member);
    }
    return node.api()
        .send("POST", Api.loads("limits"), BodyPublishers.ofByteArray(file.toByteArray()))
        .join();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
