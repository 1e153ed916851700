package dev.berth.cli;

import static dev.berth.cli.MockServer.answer;
import static dev.berth.cli.MockServer.load;
import static dev.berth.cli.MockServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.cli.MockServer.Request;
import dev.berth.node.Sha256;
import dev.berth.wire.Code;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadCommandTest extends CommandFixture {
  @BeforeEach
  void acceptLoads() {
    server.on("POST", load("succeeded", "'file_name':'orders.csv','notes':['Skipped line 1.']"));
  }

  @Test
  void sendsTheFileToATableNamedAfterIt() {
    Result result = berth("load", orders(), "--token", "secret");

    Request request = server.posts().get(0);
    assertThat(request.uri()).hasPath("/v1/tables/orders/loads");
    assertThat(request.options().text(LoadOption.FILE_NAME)).contains("orders.csv");
    assertThat(request.header("Content-Type")).isEqualTo("text/csv");
    assertThat(request.header("Authorization")).isEqualTo("Bearer secret");
    assertThat(request.body()).isEqualTo(CSV);
    assertThat(result)
        .isEqualTo(
            new Result(
                0,
                """
                orders.csv: loaded 1,200 rows into orders (load L1, succeeded)
                  Note: Skipped line 1.
                """,
                ""));
  }

  @ParameterizedTest
  @CsvSource({
    "Sales Q1 (FINAL).CSV.gz, sales_q1_final, text/csv",
    "x.csv.zip, x, text/csv",
    "x.zip, x, application/octet-stream",
    "x.xlsm, x, application/octet-stream",
    "X.XLSX, x, application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "2027-01-trips.snappy.parquet, 2027_01_trips, application/vnd.apache.parquet",
    "ITEMS.v2.jsonl.zst, items_v2, application/x-ndjson",
    "a.tsv, a, text/tab-separated-values",
    "a.json, a, application/json",
    "export.gz, export, application/octet-stream",
    "csv, csv, application/octet-stream"
  })
  void theNameGivesTableAndFormat(String name, String table, String mediaType) {
    LocalFile input = new LocalFile(Path.of(name));
    assertThat(input.tableName()).isEqualTo(table);
    assertThat(input.mediaType()).isEqualTo(mediaType);
  }

  @Test
  void theTableIsPercentEncodedBelowTheUrlsPath() {
    berth("--url", server.url() + "/berth/", "load", orders(), "--table", "s.Größe a/b");
    assertThat(server.posts().get(0).uri().getRawPath())
        .isEqualTo("/berth/v1/tables/s.Gr%C3%B6%C3%9Fe%20a%2Fb/loads");
  }

  @ParameterizedTest
  @EnumSource(LoadOption.class)
  void everyOptionIsAFlag(LoadOption option) {
    String value = option.choices().stream().reduce((first, last) -> last).orElse("7");
    berth("load", "--" + option.toString().replace('_', '-') + "=" + value, orders());
    assertThat(server.posts().get(0).options().all(option)).containsExactly(value);
  }

  @Test
  void noFlagSwallowsTheFileAfterIt() {
    String file = orders();
    berth("load", "--round", file, "--trim", file, "--key", "a", file, "--async", file, "--null=");

    assertThat(server.posts()).hasSize(4);
    assertThat(server.posts().get(0).uri())
        .hasQuery("key=a&file_name=orders.csv&null=&trim=true&round=true");
    assertThat(server.posts().get(0).header("Prefer")).isEqualTo("respond-async");
  }

  @Test
  void repeatedFlagsKeepEveryValueAsGiven() {
    berth("load", orders(), "--null", "-", "--null", "@a,b", "--null", "");
    assertThat(server.posts().get(0).options().all(LoadOption.NULL))
        .containsExactly("-", "@a,b", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mode merge                 | one of append, replace
          --max-rejects many           | a whole number
          --once --mode upsert         | --once is for appends
          --once --idempotency-key k   | Give one of them
          --idempotency-key clé        | printable ASCII
          --retry-timeout -1           | 0 or more
          --url ftp://127.0.0.1        | URL is not usable
          --max-reject 1               | --max-rejects
          --header false               | --header=false
          missing.csv                  | There is no file missing.csv
          --atomic --once              | Name the batch
          --atomic --keep-going        | Leave --keep-going out
          -o mode=upsert               | TABLE.OPTION=VALUE
          -o other.mode=upsert         | no file for that table
          -o orders.dry_run            | for the whole batch
          -                            | Give --table
          - - --table t                | only once
          - --table t --mode replace   | would replace the one before
          """)
  void aMistakeIsFoundBeforeAnythingIsSent(String args, String complaint) {
    Result result =
        berth(
            Stream.concat(Stream.of("load", orders()), Stream.of(args.split(" ")))
                .toArray(String[]::new));
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(complaint);
    assertThat(server.requests).isEmpty();
  }

  @Test
  void onceTakesTheKeyFromTheContentAlone() {
    berth("load", "--once", orders(), file("copy.csv", CSV), file("other.csv", ""));

    List<Request> posts = server.posts();
    assertThat(posts.get(0).key()).isEqualTo(posts.get(1).key()).isNotEqualTo(posts.get(2).key());
    assertThat(posts.get(0).body()).isEqualTo(CSV);
    assertThat(posts.get(2).header("Content-Digest"))
        .isEqualTo("sha-256=:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=:");
  }

  @Test
  void withoutOnceEveryRunHasANewKey() {
    berth("load", orders());
    berth("load", orders());
    assertThat(server.posts()).extracting(Request::key).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void aNamedKeysSuffixFollowsTheFilesNameAndNotItsPlace() {
    List<IdempotencyKey> here = keysOf("here/a/day.csv", "here/b/day.csv", "here/x.csv");
    List<IdempotencyKey> there = keysOf("there/x.csv", "there/b/../b/day.csv", "there/a/day.csv");

    assertThat(here.stream().map(IdempotencyKey::key))
        .containsExactly(suffixed("a/day.csv"), suffixed("b/day.csv"), suffixed("x.csv"))
        .containsExactly(there.get(2).key(), there.get(1).key(), there.get(0).key());
    assertThat(here.get(0).spellings()).doesNotContain(here.get(1).key());
    assertThat(keysOf("x.csv").get(0).key()).isEqualTo("night");
  }

  @Test
  void aFileIsAlsoLookedForUnderTheKeysThatEarlierRunsGaveIt() {
    IdempotencyKey clashing = keysOf("a/day.csv", "b/day.csv").get(0);
    IdempotencyKey alone = keysOf("a/day.csv", "x.csv").get(0);

    assertThat(alone.spellings())
        .contains(clashing.key(), suffixed(directory.resolve("a/day.csv").toString()));
    assertThat(clashing.spellings()).contains(alone.key());
  }

  private List<IdempotencyKey> keysOf(String... names) {
    server.requests.clear();
    berth(
        Stream.concat(
                Stream.of("load", "--idempotency-key", "night"),
                Stream.of(names).map(name -> file(name, CSV)))
            .toArray(String[]::new));
    return server.posts().stream()
        .map(post -> IdempotencyKey.read(post.key(), post.header(IdempotencyKey.ALIASES)))
        .toList();
  }

  private static String suffixed(String name) {
    return "night-"
        + HexFormat.of().formatHex(Sha256.newDigest().digest(name.getBytes(UTF_8)), 0, 8);
  }

  @Test
  void theFirstFailureStopsTheRunAndIsPrintedLast() {
    Refusal bad = new Refusal(Code.INVALID_VALUE, "'x' is no number.").atLine(7).inColumn("qty");
    server.on("POST", load("succeeded"), problem(bad.ofLoad("7")));
    String b = file("b.csv", CSV);
    String c = file("c.csv", CSV);

    Result result = berth("load", orders(), b, c, "--json");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(server.posts()).hasSize(2);
    assertThat(result.err().lines())
        .containsExactly(
            "Of 3 files: 1 loaded (1,200 rows), 1 failed, 1 not sent.",
            "berth: " + b + ": line 7, column qty: 'x' is no number. [INVALID_VALUE] (load 7)");
    List<String> json = result.out().lines().toList();
    assertThat(Json.read(Load.class, json.get(0)).rowsLoaded()).isEqualTo(1200);
    assertThat(Json.read(Problem.class, json.get(1))).isEqualTo(bad.ofLoad("7").problem());
  }

  @Test
  void keepGoingSendsTheRestAndEndsWithTheTotal() {
    server.on("POST", problem(new Refusal(Code.INVALID_VALUE, "No.")), load("succeeded"));
    String first = orders();

    Result result = berth("load", first, file("b.csv", CSV), file("c.csv", CSV), "--keep-going");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err().lines())
        .containsExactly(
            "berth: " + first + ": No. [INVALID_VALUE]",
            "berth: Of 3 files: 2 loaded (2,400 rows), 1 failed.");
  }

  @ParameterizedTest
  @CsvSource({
    "book.xlsx, --option=orders.trim, false",
    "export.zip, --mode=replace, false",
    "book.xlsx, --sheet=2, true",
    "book.xlsx, --table=t, true",
    "orders.csv.zip, --mode=replace, true"
  })
  void loneWorkbookOrZipIsABatchByItself(String name, String option, boolean inAForm) {
    server.on("POST", load("succeeded"));

    assertThat(berth("load", "--atomic", file(name, CSV), option).exit()).isZero();

    assertThat(server.posts().get(0).uri()).hasPath("/v1/loads");
    assertThat(server.posts().get(0).body().startsWith("--")).isEqualTo(inAForm);
  }

  @Test
  void keepGoingStopsWhereNoFileCanLoad() {
    server.on("POST", problem(new Refusal(Code.UNAUTHENTICATED, "Who?")));

    assertThat(berth("load", orders(), file("b.csv", CSV), "--keep-going").exit()).isEqualTo(1);
    assertThat(server.posts()).hasSize(1);
  }

  @Test
  void directoryGivesItsDataFilesAndNamesPartsForTheirDirectory() {
    server.on("POST", load("succeeded"));
    Path export = Path.of(file("export/b.csv", CSV)).getParent();
    Stream.of("trips/part-00000.csv.gz", "trips/_SUCCESS", ".git/x.csv", "README.md", "a.json")
        .forEach(name -> file("export/" + name, CSV));

    Result result = berth("load", export.toString(), "-o", "b.date-order=dmy");

    assertThat(server.posts())
        .extracting(
            post ->
                post.uri().toString().replaceFirst("/loads.*?(date_order=dmy|$).*", " $1").strip())
        .containsExactly("/v1/tables/a", "/v1/tables/b date_order=dmy", "/v1/tables/trips");
    assertThat(result.err()).containsOnlyOnce("Skipped").contains("README.md");
    assertThat(result.out().lines()).endsWith("Of 3 files: 3 loaded (3,600 rows).");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Line 7, column qty (bigint): no number. | Line 7, column qty (bigint): no number.",
        "Unlike line 70, column qty. | line 7, column qty: Unlike line 70, column qty.",
        "Line 7 is odd. | line 7, column qty: Line 7 is odd."
      })
  void thePlaceOfAFaultIsSaidOnce(String detail, String printed) {
    server.on("POST", problem(new Refusal(Code.INVALID_VALUE, detail).atLine(7).inColumn("qty")));
    assertThat(berth("load", orders()).err())
        .endsWith("orders.csv: " + printed + " [INVALID_VALUE]\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"UNAUTHENTICATED", "INVALID_VALUE", "TOO_LARGE"})
  void aRefusalIsHeardThoughTheServerStopsReading(Code code) {
    server.answerBeforeReading();
    server.on("POST", problem(code));

    Result result = berth("load", file("big.csv", "1\n".repeat(16 << 20)));

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("The reason. [" + code + "]");
    assertThat(server.posts()).hasSize(1);
  }

  @Test
  void aFileThatGrowsIsNeverSentInPart() {
    try (InputContent content =
        InputContent.of(new LocalFile(Path.of(orders())), InputStream.nullInputStream())) {
      file("orders.csv", CSV + "2,more\n");
      var sink = Channels.newChannel(OutputStream.nullOutputStream());
      assertThatThrownBy(() -> content.writeTo(sink)).isInstanceOf(IOException.class);
      assertThatThrownBy(content::checkUnchanged).hasMessageContaining("changed while");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"<html>Welcome</html>", "{\"ok\":true}"})
  void aStrangersOkIsNotTakenForALoad(String body) {
    server.on("POST", answer(200, body));
    Result result = berth("load", orders());
    assertThat(result.exit()).isEqualTo(75);
    assertThat(result.err()).contains("names a Berth server", "The outcome is unknown");
  }

  @Test
  void aDryRunShowsColumnsAndFirstRows() {
    String found =
        "'columns':[{'name':'id','type':'bigint','source':'ID'}],'preview':[['1'],[null]]";
    server.on("POST", load("succeeded", "'dry_run':true," + found));
    assertThat(berth("load", "--dry-run", orders()).out())
        .isEqualTo(
            """
            dry run, would have loaded 1,200 rows into orders (load L1, succeeded)
              COLUMN  TYPE    FROM
              id      bigint  ID

              id
              1
              NULL
            """);
  }
}
