package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Sha256;
import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.RawRequest;
import dev.berth.wire.Load;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies that are bad, cut short, slow or oddly labelled. */
interface ClusterUploads extends TwoNodes {
  @Test
  default void badValueOnTheLastLineIsNamedAndLoadsNothing() {
    a().api().post("lastline", Csv.rows(1, 1)).load();

    Cli.Result result =
        Cli.run(a().url(), "load", Cli.file("lastline.csv", Csv.rows(2, 200_000) + "oops,x\n"));

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("200002", "id", "oops");
    assertThat(database().count("lastline")).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 300_000})
  default void uploadCutShortLoadsNothing(int rows) throws IOException {
    String table = "cut" + rows;
    String file = Csv.rows(2, rows);
    a().api().post(table, Csv.rows(1, 1)).load();

    RawRequest.upload(a(), table + "?mode=replace", file.length() + 100).send(file).close();
    until(() -> a().api().history("status=failed&table=" + table).size() == 1);
    new RawRequest(
            a(), "POST /" + Api.loads(table), "Host: localhost", "Transfer-Encoding: chunked")
        .send(Integer.toHexString(file.length()) + "\r\n" + file + "\r\n")
        .close();
    until(() -> a().api().history("status=failed&table=" + table).size() == 2);

    assertThat(a().api().history("table=" + table).get(0).error().detail()).contains("cut short");
    assertThat(database().column("select id from " + table)).containsExactly("1");
  }

  @Test
  default void uploadThatFaltersGivesItsTableBackAndStillLoads() throws IOException {
    a().api().post("falter", Csv.rows(0, 1)).load();
    String file = Csv.rows(10, 400_000);
    int most = file.length() - 100;

    try (RawRequest upload =
        RawRequest.upload(a(), "falter", file.length()).send(file.substring(0, most))) {
      until(
          () ->
              b().api().history("table=falter&status=queued").stream()
                  .anyMatch(load -> load.bytes() >= most));
      until(() -> b().api().post("falter", Csv.rows(1, 1)).status() == 200);
      assertThat(database().count(HeldLoad.copying("falter"))).isZero();

      assertThat(upload.send(file.substring(most)).status()).isEqualTo(200);
    }
    assertThat(database().count("falter")).isEqualTo(400_002);
  }

  @ParameterizedTest
  @CsvSource({
    "Content-Digest, SHA-256, sha-256=:%s:",
    "Repr-Digest, SHA-256, sha-256=:%s:",
    "Repr-Digest, SHA-512, 'unixsum=:AA==:, sha-512=:%s:'",
    "Digest, SHA-256, SHA-256=%s",
    "Content-MD5, MD5, %s"
  })
  default void digestIsCheckedBeforeTheCommit(String header, String algorithm, String form)
      throws NoSuchAlgorithmException {
    String table = (header + algorithm).replace("-", "");
    String file = Csv.rows(1, 2);
    byte[] hash = MessageDigest.getInstance(algorithm).digest(file.getBytes(UTF_8));
    String digest = form.formatted(Base64.getEncoder().encodeToString(hash));

    assertThat(a().api().post(table, Csv.rows(1, 3), header, digest).problem().detail())
        .contains("does not match its " + header);
    assertThat(a().api().post(table, file, header, form.formatted("AA")).problem().detail())
        .contains(header + " cannot be checked");
    assertThat(a().api().post(table, file, header, digest).load().tableCreated()).isTrue();
  }

  @Test
  default void reprDigestIsOfTheEncodedBytes() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(Csv.rows(1, 2).getBytes(UTF_8));
    }
    byte[] body = packed.toByteArray();
    String digest =
        "sha-256=:" + Base64.getEncoder().encodeToString(Sha256.newDigest().digest(body)) + ":";
    Api.Answer answer =
        a().api()
            .send(
                "POST",
                Api.loads("encoded"),
                BodyPublishers.ofByteArray(body),
                "Content-Encoding",
                "gzip",
                "Repr-Digest",
                digest)
            .join();
    assertThat(answer.load().rowsLoaded()).isEqualTo(2);
  }

  @Test
  default void partOfAFileIsRefused() {
    for (String range : List.of("bytes 0-4/9", "bytes 4-8/9", "bytes 0-4/*", "bytes 0-8/9")) {
      assertThat(a().api().post("part", "id\n1\n", "Content-Range", range).problem().detail())
          .contains("Content-Range");
    }
    assertThat(
            a().api().post("part", "id\n1\n", "Content-Range", "bytes 0-4/5").load().tableCreated())
        .isTrue();
  }

  @Test
  default void loadIsFoundUnderAnAliasOfItsKey() {
    Load first = a().api().post("aliased", "id\n1\n", "Idempotency-Key", "old").load();
    String[] headers = {"Idempotency-Key", "new", "Idempotency-Aliases", "\"other\", \"old\""};
    assertThat(b().api().post("aliased", "id\n1\n", headers).load().id()).isEqualTo(first.id());
    assertThat(b().api().post("aliased", "id\n2\n", headers).problem().code())
        .isEqualTo("CONFLICT");
  }

  @Test
  default void curlsFormTypeIsReadAsAFile() {
    a().api()
        .post("form", "id,note\n1,a&b=c%\n", "Content-Type", "application/x-www-form-urlencoded")
        .load();

    assertThat(b().api().rows("form")).containsExactly(List.of("1", "a&b=c%"));
  }
}
