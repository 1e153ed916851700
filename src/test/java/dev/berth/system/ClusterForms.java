package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Sha256;
import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.Forms;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that come in a form. */
interface ClusterForms extends TwoNodes {
  @ParameterizedTest
  @ValueSource(strings = {"text/plain", "application/octet-stream", "application/vnd.ms-excel"})
  default void formLoadsLikeItsFile(String type) {
    String table = "form_" + type.replaceAll("\\W", "");
    String file = Csv.rows(1, 3);

    Load load = postForm(table, Forms.file("Größe.csv", type, file)).load();

    assertThat(load.fileName()).isEqualTo("Größe.csv");
    assertThat(load.bytes()).isEqualTo(file.length());
    assertThat(database().count(table)).isEqualTo(3);
  }

  @Test
  default void partsTypeCountsInDryRunsAndBackgroundLoads() {
    String part = Forms.file("page", "application/x-ndjson", "{\"data\":[{\"n\":1},{\"n\":2}]}");

    assertThat(postForm("form_later?dry_run=true", part).load().rowsRead()).isOne();
    String id = postForm("form_later", part, "Prefer", "respond-async").load().id();

    until(() -> b().api().status(id).status() == Status.SUCCEEDED);
    assertThat(b().api().status(id).tableCreated()).isTrue();
    assertThat(database().count("form_later")).isOne();
  }

  @Test
  default void largeFormMayBeChunked() {
    byte[] form = Forms.of("b", Forms.file("a", "text/csv", Csv.rows(1, 300_000))).getBytes(UTF_8);

    a().api()
        .send(
            "POST",
            Api.loads("form_chunked"),
            BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(form)),
            "Content-Type",
            Forms.type("b"))
        .join()
        .load();

    assertThat(database().count("form_chunked")).isEqualTo(300_000);
  }

  @Test
  default void keysAndDigestsAreOfTheFileAndNotOfTheForm() {
    String file = Csv.rows(1, 2);
    String part = Forms.file("a.csv", "text/csv", file);
    String[] named = {"Idempotency-Key", "k"};
    String[] once = {
      "Idempotency-Key",
      "sha256-" + HexFormat.of().formatHex(sha256(file)),
      "Content-Digest",
      digest(file)
    };

    Map.of("form_named", named, "form_once", once)
        .forEach(
            (table, headers) -> {
              Load first = postForm(table, part, headers).load();
              assertThat(postForm(table, part, headers).load().id()).isEqualTo(first.id());
              assertThat(b().api().post(table, file, headers).load().id()).isEqualTo(first.id());
              assertThat(database().count(table)).isEqualTo(2);
            });
    String form = Forms.of("b", part);
    String[] ofForm = {"Content-Type", Forms.type("b"), "Content-Digest", digest(form)};
    assertThat(a().api().post("form_named", form, ofForm).problem().detail())
        .contains("without any form around");
  }

  /** The larger file is being loaded by the time that the fault arrives. */
  @ParameterizedTest
  @ValueSource(ints = {2, 300_000})
  default void faultAfterTheFileCommitsNothing(int rows) {
    String table = "form_fault" + rows;
    String part = Forms.file("a.csv", "text/csv", Csv.rows(2, rows));
    a().api().post(table, Csv.rows(1, 1)).load();
    Map<String, String> faults =
        Map.of(
            Forms.of("b", part, Forms.text("mode", "replace")),
            "Options go in the query",
            Forms.of("b", part, part),
            "second file",
            "--b\r\n" + part + "\r\n--b",
            "cut short");

    faults.forEach(
        (form, cause) -> {
          for (String prefer : List.of("wait=9", "respond-async")) {
            Api.Answer answer =
                a().api().post(table, form, "Content-Type", Forms.type("b"), "Prefer", prefer);
            assertThat(answer.status()).isEqualTo(400);
            assertThat(answer.problem().detail()).contains(cause);
          }
        });

    assertThat(database().count(table)).isOne();
    assertThat(a().api().history("status=queued&table=" + table)).isEmpty();
  }

  private Api.Answer postForm(String target, String part, String... headers) {
    String boundary = UUID.randomUUID().toString();
    String[] all =
        Stream.concat(Stream.of("Content-Type", Forms.type(boundary)), Stream.of(headers))
            .toArray(String[]::new);
    return a().api().post(target, Forms.of(boundary, part), all);
  }

  private static byte[] sha256(String text) {
    return Sha256.newDigest().digest(text.getBytes(UTF_8));
  }

  private static String digest(String text) {
    return "sha-256=:" + Base64.getEncoder().encodeToString(sha256(text)) + ":";
  }
}
