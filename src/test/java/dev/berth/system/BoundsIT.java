package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.input.SampleFiles;
import dev.berth.table.Kind;
import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.EventListener;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.RawRequest;
import dev.berth.testing.TestDatabase;
import dev.berth.testing.Zstds;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import dev.berth.wire.TableInfo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Files and requests that ask for much memory or time, on one node with a 256 MB heap. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BoundsIT {
  private static final int MIB = 1 << 20;

  @AutoClose private NodeProcess node;
  private TestDatabase database;
  private Api api;

  @BeforeAll
  void start() {
    database = Postgres.shared().newDatabase();
    node = new NodeProcess(database).with("BERTH_HTTP_IDLE_TIMEOUT", "8s").start();
    api = node.api();
  }

  @AfterEach
  void nodeIsUnharmed() {
    assertThat(node.log()).doesNotContain("OutOfMemoryError", "StackOverflowError");
    assertThat(api.get("health/ready").status()).isEqualTo(200);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void largestZstdWindowsTakeTurns() throws IOException {
    database.run(each(8, i -> "create table long" + i + " (id int)", ";"));
    String row = "1," + "x".repeat(MIB / 16) + "\n";
    byte[] file = new Zstds().add(27, "id,pad\n", 1).add(27, row, 16 * 130).bytes();
    Path process = Path.of("/proc/" + node.pid());
    Files.writeString(process.resolve("clear_refs"), "5"); // Resets the peak.
    long before = peakBytes(process);

    List<Api.Answer> answers = atOnce(8, i -> post("long" + i + "?new_columns=ignore", file));

    assertThat(answers).allSatisfy(a -> assertThat(a.load().rowsLoaded()).isEqualTo(16 * 130));
    assertThat(peakBytes(process) - before).isLessThan(450L * MIB);
  }

  @Test
  void hugeRejectedRowIsKeptInPart() {
    database.run("create table rejecting (n int)");
    String file = "n\n1\n" + "\1".repeat(15 * MIB) + "\n";

    Load load = api.post("rejecting?max_rejects=1&format=csv", file).load();

    Reject reject = api.get("v1/loads/" + load.id() + "/rejects").as(Reject.class);
    assertThat(reject.text()).hasSize(100_001).endsWith("\1…");
  }

  @Test
  void hugeValueThatTheDatabaseRefusesIsQuotedInPart() {
    database.run("create table addresses (a inet)");

    Problem problem = api.post("addresses?format=csv", "a\n" + "\1".repeat(15 * MIB)).problem();

    assertThat(problem.status()).as(problem.detail()).isEqualTo(422);
    assertThat(problem.detail()).contains("inet").hasSizeLessThan(5000);
  }

  @Test
  void emptyMembersAndFramesLoad() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int i = 0; i <= 10_000; i++) {
      try (GZIPOutputStream member = new GZIPOutputStream(members)) {
        member.write((i < 10_000 ? "" : "id\n1\n").getBytes(UTF_8));
      }
    }
    byte[] frames = new Zstds().addSkippableFrames(100_000).add("").add("id\n2\n").bytes();

    post("members", members.toByteArray()).join().load();
    post("members", frames).join().load();

    assertThat(database.column("select id from members order by id")).containsExactly("1", "2");
  }

  @Test
  void gigabyteOfBlankLinesIsRefused() {
    byte[] file = new Zstds().add("a,b\n1,2\n").add(21, "\n".repeat(MIB), 1024).bytes();

    Problem problem = post("blank", file).join().problem();

    assertThat(problem.code()).isEqualTo("TOO_LARGE");
    assertThat(problem.detail()).contains("64 MiB", "blank lines");
  }

  @Test
  void parquetWhosePagesExceedTheHeapLoads(@TempDir Path folder) throws IOException {
    // As with pyarrow's defaults, a column takes about a megabyte while it is read.
    List<SampleFiles.Heading> headings =
        IntStream.range(0, 200).mapToObj(i -> new SampleFiles.Heading("c" + i, Kind.TEXT)).toList();
    String pad = "x".repeat(7000);
    Iterable<List<String>> rows =
        () -> IntStream.range(0, 90).mapToObj(i -> Collections.nCopies(200, i + pad)).iterator();
    Path file = SampleFiles.write(folder.resolve("wide"), SampleFiles.Type.PARQUET, headings, rows);
    database.run("create table wide (c0 text, c199 text)");

    post("wide?new_columns=ignore", Files.readAllBytes(file)).join().load();

    assertThat(database.column("select rtrim(c199, 'x')::int from wide where c0 = c199 order by 1"))
        .isEqualTo(IntStream.range(0, 90).mapToObj(Integer::toString).toList());
  }

  @Test
  void workbooksWhoseStringsTogetherExceedTheHeapLoadAtOnce(@TempDir Path folder)
      throws IOException {
    database.run(each(8, i -> "create table sheet" + i + " (id int)", ";"));
    List<SampleFiles.Heading> headings =
        Stream.of("id", "pad").map(name -> new SampleFiles.Heading(name, Kind.TEXT)).toList();
    String pad = "x".repeat(20_000);
    List<List<String>> rows =
        IntStream.range(0, 2000).mapToObj(i -> List.of("" + i, i + pad)).toList();
    Path file = SampleFiles.write(folder.resolve("book"), SampleFiles.Type.XLSX, headings, rows);
    byte[] book = Files.readAllBytes(file);

    List<Api.Answer> answers = atOnce(8, i -> post("sheet" + i + "?new_columns=ignore", book));

    assertThat(answers).allSatisfy(a -> assertThat(a.load().rowsLoaded()).isEqualTo(2000));
    assertThat(database.value("select sum(id) from sheet7")).isEqualTo("1999000");
  }

  @Test
  void slowUploadLoadsAndASilentOneIsCut() throws Exception {
    String piece = "1234567890123456789\n".repeat(10);
    int pieces = 100;
    int length = "n\n".length() + pieces * piece.length();
    String chunks = "POST /" + Api.loads("chunked");
    try (RawRequest sized = RawRequest.upload(node, "sized", length).send("n\n");
        RawRequest silent = RawRequest.upload(node, "silent", length).send("n\n");
        RawRequest chunked =
            new RawRequest(node, chunks, "Host: localhost", "Transfer-Encoding: chunked")) {
      chunked.send(Integer.toHexString(length) + "\r\nn\n");
      for (int i = 0; i < pieces; i++) {
        Thread.sleep(100); // 2 kB a second, for longer than the timeout.
        sized.send(piece);
        chunked.send(piece);
      }

      assertThat(chunked.send("\r\n0\r\n\r\n").status()).isEqualTo(200);
      assertThat(sized.status()).isEqualTo(200);
      assertThat(silent.status()).isEqualTo(400);
    }
    assertThat(List.of(database.count("sized"), database.count("chunked"))).containsOnly(1000L);
  }

  @Test
  void historyOfAWideTableComesInPagesAndEvents() {
    String file = each(1000, i -> "column_number_" + i, ",") + "\n" + each(1000, i -> "x", ",");
    String id = api.post("thousand", file).load().id();
    try (EventListener listener = new EventListener(api)) {
      until(() -> api.post("ping", "n\n1\n").status() == 200 && !listener.events.isEmpty());
      copyRecord(id, 999);
      until(
          () ->
              listener.closed.isDone()
                  || listener.events.stream().filter(e -> e.table().equals("thousand")).count()
                      >= 999);
      assertThat(listener.events).anyMatch(event -> event.columns().size() == 1000);
    }

    assertThat(atOnce(64, i -> get("v1/loads?limit=1000&table=thousand")))
        .allSatisfy(
            answer -> {
              assertThat(answer.as(Load.Page.class).next()).isNotNull();
              assertThat(answer.body().length()).isBetween(MIB / 2, MIB);
            });
    Cli.Result listed = Cli.run(node.url(), "loads", "-t", "thousand", "--limit", "1001");
    assertThat(listed.out().lines().skip(1)).hasSize(1000).doesNotHaveDuplicates();
  }

  @Test
  void previewsOfManyOrHugeValuesAreBoundedByBytes() {
    database.run(
        "create table many as select %s from generate_series(1, 3000)"
            .formatted(each(1000, i -> "''::text c" + i, ",")),
        "create table huge as select repeat(chr(1), 300000) v from generate_series(1, 300)");

    List<Api.Answer> answers =
        atOnce(16, i -> get("v1/tables/" + (i % 2 == 0 ? "many" : "huge") + "/rows?limit=10000"));

    assertThat(answers).extracting(Api.Answer::status).isSubsetOf(200, 503).contains(200);
    assertThat(answers)
        .filteredOn(answer -> answer.status() == 200)
        .allSatisfy(answer -> assertThat(answer.body().length()).isBetween(4_000_000, 6_000_000));
    assertThat(api.get("v1/tables/huge/rows").as(TableInfo.Rows.class).isFull()).isTrue();
  }

  @Test
  void longListOfTablesComesInPages() {
    // As JSON, each quote in a name takes two bytes.
    String name = "\"\"".repeat(58);
    for (int batch = 0; batch < 8; batch++) {
      int first = 1000 * batch;
      database.run(each(1000, i -> "create table \"%s%s\" ()".formatted(name, first + i), ";"));
    }

    TableInfo.Listing page = api.get("v1/tables").as(TableInfo.Listing.class);
    String all = Cli.run(node.url(), "tables", "--json").out();

    assertThat(page.next()).isNotNull();
    assertThat(Json.read(TableInfo.Listing.class, all).tables())
        .filteredOn(table -> table.name().startsWith("\""))
        .hasSize(8000)
        .doesNotHaveDuplicates();
  }

  /** Much quicker than as many loads, and all of them change in one moment. */
  private void copyRecord(String id, int copies) {
    String kept =
        database.value(
            "select string_agg(column_name, ', ') from information_schema.columns"
                + " where table_name = 'berth_load' and column_name not in ('id', 'seq', 'updated_at')");
    database.run(
        "insert into berth_load (id, updated_at, %s) select gen_random_uuid(), (extract(epoch from now()) + 60) * 1000, %s from berth_load, generate_series(1, %s) where id = '%s'"
            .formatted(kept, kept, copies, id));
  }

  private CompletableFuture<Api.Answer> post(String target, byte[] file) {
    return api.send("POST", Api.loads(target), BodyPublishers.ofByteArray(file));
  }

  private CompletableFuture<Api.Answer> get(String path) {
    return api.send("GET", path, BodyPublishers.noBody());
  }

  private static List<Api.Answer> atOnce(
      int count, IntFunction<CompletableFuture<Api.Answer>> request) {
    return IntStream.range(0, count).mapToObj(request).toList().stream()
        .map(CompletableFuture::join)
        .toList();
  }

  private static String each(int count, IntFunction<String> part, String between) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(between));
  }

  private static long peakBytes(Path process) throws IOException {
    String status = Files.readString(process.resolve("status"));
    return 1024 * Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1"));
  }
}
