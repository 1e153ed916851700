package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Sha256;
import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.Forms;
import dev.berth.wire.Batch;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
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

  /** The larger first file is being loaded alone by the time that the second arrives. */
  @ParameterizedTest
  @ValueSource(ints = {2, 300_000})
  default void severalFilesAreOneLoadWithTypesFromAll(int rows) {
    String table = "form_several" + rows;
    String form =
        Forms.of(
            "b",
            Forms.file("a.csv", "text/csv", Csv.rows(1, rows)),
            Forms.file("b.csv", "text/csv", "note,id\nlast,x\n"));

    Load load = a().api().post(table, form, "Content-Type", Forms.type("b")).load();

    assertThat(load.rowsLoaded()).isEqualTo(rows + 1);
    assertThat(database().value("select note from " + table + " where id = 'x'")).isEqualTo("last");
  }

  @Test
  default void batchesInOppositeOrdersOnTwoNodesAllSucceed() {
    database().run("create table left_side (n bigint)", "create table right_side (n bigint)");
    String left = Forms.part("left_side", "l.csv", "n\n1\n");
    String right = Forms.part("right_side", "r.csv", "n\n1\n");

    List<CompletableFuture<Api.Answer>> answers = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      answers.add(a().api().batchMeanwhile("lock_wait=120", List.of(left, right)));
      answers.add(b().api().batchMeanwhile("lock_wait=120", List.of(right, left)));
      answers.add(b().api().postMeanwhile("right_side?lock_wait=120", "n\n1\n"));
    }

    assertThat(answers).extracting(answer -> answer.join().status()).containsOnly(200);
    assertThat(List.of(database().count("left_side"), database().count("right_side")))
        .containsExactly(20L, 30L);
  }

  @Test
  default void formMayHaveTenThousandFilesAndNoMore() {
    List<String> parts =
        new ArrayList<>(Collections.nCopies(10_000, Forms.part("many_parts", "p.csv", "n\n1\n")));

    Batch batch = a().api().batchMeanwhile("", parts).join().as(Batch.class);
    parts.add(parts.get(0));

    assertThat(batch.loads().get(0).rowsLoaded()).isEqualTo(10_000);
    assertThat(a().api().batchMeanwhile("", parts).join().problem().code()).isEqualTo("TOO_LARGE");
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
