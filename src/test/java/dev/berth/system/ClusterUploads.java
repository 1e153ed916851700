package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Sha256;
import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.RawRequest;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  @Test
  default void digestIsCheckedBeforeTheCommit() {
    String file = Csv.rows(1, 2);
    String digest =
        "sha-256=:"
            + Base64.getEncoder().encodeToString(Sha256.newDigest().digest(file.getBytes(UTF_8)))
            + ":";

    assertThat(
            a().api().post("digest", Csv.rows(1, 3), "Content-Digest", digest).problem().detail())
        .contains("Content-Digest");
    assertThat(a().api().post("digest", file, "Content-Digest", digest).load().tableCreated())
        .isTrue();
  }

  @Test
  default void curlsFormTypeIsReadAsAFile() {
    a().api()
        .post("form", "id,note\n1,a&b=c%\n", "Content-Type", "application/x-www-form-urlencoded")
        .load();

    assertThat(b().api().rows("form")).containsExactly(List.of("1", "a&b=c%"));
  }
}
