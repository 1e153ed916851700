package dev.berth.load;

import static dev.berth.input.SampleWorkbook.row;
import static dev.berth.testing.InProcessNode.problemOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.input.SampleWorkbook;
import dev.berth.lease.HeldLease;
import dev.berth.ledger.BlobStore;
import dev.berth.testing.Csv;
import dev.berth.wire.Batch;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import dev.berth.wire.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Several tables in one transaction. The parent is Tz and its child Ta, against the order of names.
 */
interface BatchesContract extends LoadFixture {
  private Batches batches() {
    return new Batches(node(), t());
  }

  private void createFamily(String action) {
    database()
        .run(
            "create table %sz (id bigint primary key, note varchar(9))".formatted(t()),
            "create table %1$sa (id bigint primary key, parent bigint, foreign key (parent) references %1$sz (id) %2$s)"
                .formatted(t(), action),
            "insert into %sz values (1, 'old')".formatted(t()),
            "insert into %sa values (10, 1)".formatted(t()));
  }

  private List<String> idsOf(String suffix) {
    return database().column("select id from " + t() + suffix + " order by id");
  }

  private void assertFamily(String parents, String children) {
    assertThat(List.of(String.join(" ", idsOf("z")), String.join(" ", idsOf("a"))))
        .containsExactly(parents, children);
  }

  private HeldLease hold(String suffix) {
    String name = node().engine.tables.named(t() + suffix).leaseName();
    return await()
        .atMost(PATIENCE)
        .until(() -> node().engine.leases.acquire(name, null), Optional::isPresent)
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "on delete cascade", "on delete set null"})
  default void batchReplacesAParentAndItsChildInEitherOrder(String action) {
    createFamily(action);

    Batch batch = batches().send("mode=replace", "Ta", "id,parent\n20,2\n", "Tz", "id,note\n2,b\n");
    assertFamily("2", "20");
    batches().send("mode=replace", "Tz", "id,note\n3,c\n", "Ta", "id,parent\n30,3\n");

    assertFamily("3", "30");
    assertThat(batch.status()).isEqualTo(Status.SUCCEEDED);
    assertThat(batch.loads()).extracting(Load::batch).containsOnly(batch.id());
    assertThat(batches().status(batch.id())).isEqualTo(batch);
  }

  @Test
  default void batchDoesNotCascadeIntoATableThatItOnlyAppendsTo() {
    createFamily("on delete cascade");

    Problem problem =
        batches().refusal("Tz.mode=replace", "Ta", "id,parent\n20,2\n", "Tz", "id,note\n2,b\n");

    assertThat(List.of(problem.code(), problem.table())).containsExactly("CONFLICT", t() + "z");
    assertFamily("1", "10");
  }

  @Test
  default void batchMixesModes() {
    createFamily("");

    batches().send("mode=upsert", "Ta", "id,parent\n10,2\n11,1\n", "Tz", "id,note\n2,b\n3,c\n");
    assertFamily("1 2 3", "10 11");
    batches().send("Ta.mode=upsert&Tz.mode=delete", "Tz", "id\n1\n", "Ta", "id,parent\n11,3\n");
    assertFamily("2 3", "10 11");
    batches().send("mode=delete", "Tz", "id\n2\n", "Ta", "id\n10\n");
    assertFamily("3", "11");
    batches().send("Ta.mode=delete&Tz.mode=replace", "Tz", "id,note\n4,d\n", "Ta", "id\n11\n");
    assertFamily("4", "");
  }

  /** New tables, stages and added columns are all DDL, which may commit by itself. */
  @ParameterizedTest
  @ValueSource(strings = {"30,x", "30,9"})
  default void badLastRowOfABatchLeavesNoRows(String row) {
    createFamily("");

    Problem problem =
        batches()
            .refusal(
                "mode=upsert&key=id",
                "Tn",
                "id\n1\n",
                "To",
                "id\n1\n",
                "Tz",
                "id,note\n2,b\n",
                "Ta",
                "id,parent\n20,2\n",
                "Ta",
                "id,parent\n" + row + "\n");

    assertThat(problem.table()).isEqualTo(t() + "a");
    assertFamily("1", "10");
    assertThat(List.of(node().describe(t() + "n"), node().describe(t() + "o")))
        .containsOnly(Optional.empty());
    assertThat(database().count("berth_hidden")).isZero();
    assertThat(batches().status(problem.loadId()).loads())
        .hasSize(4)
        .extracting(Load::status)
        .containsOnly(Status.FAILED);
  }

  @Test
  default void batchAddsNoColumnUntilEveryFileHasPassed() {
    createFamily("");
    String wider = "id,note,more\n2,b,x\n";

    Problem problem =
        batches()
            .refusal("new_columns=add", "Ta", "id,parent,more\n20,1,x\n", "Tz", wider + "y,c,x\n");

    assertThat(List.of(problem.file(), problem.line())).containsExactly("2.csv", 3L);
    assertThat(problem.detail()).startsWith("Table " + t() + "z: 2.csv: ");
    assertThat(node().describe(t() + "a").orElseThrow().columns()).hasSize(2);
    batches().send("new_columns=add", "Ta", "id,parent,more\n20,2,x\n", "Tz", wider);
    assertFamily("1 2", "10 20");
  }

  @Test
  default void batchCreatesTablesWhoseFirstRowsMislead() {
    createFamily("");
    String misleading = Csv.rows(1, 1500) + "x,last\n";

    Batch batch = batches().send("key=id", "Tn", misleading, "To", misleading, "Tz", "id\n2\n");

    assertThat(batch.loads()).extracting(Load::rowsLoaded).containsExactly(1501L, 1501L, 1L);
    assertThat(List.of(database().count(t() + "n"), database().count(t() + "o")))
        .containsOnly(1501L);
    assertFamily("1 2", "10");
  }

  @Test
  default void dryRunOfABatchChecksItsForeignKeysAndLeavesNothing() {
    createFamily("");

    Batch batch =
        batches().send("dry_run", "Ta", "id,parent\n20,2\n", "Tz", "id\n2\n", "Tn", "id\n1\n");

    assertThat(batch.loads()).allMatch(load -> load.dryRun() && load.preview().size() == 1);
    assertThat(batches().refusal("dry_run", "Ta", "id,parent\n20,3\n", "Tz", "id\n2\n").code())
        .isEqualTo("CONSTRAINT_VIOLATION");
    assertFamily("1", "10");
    assertThat(node().describe(t() + "n")).isEmpty();
  }

  @Test
  default void batchCommitsOnceUnderItsKey() {
    Batches keyed = batches().withKey("k");
    keyed.refusal("types=id:bigint", "Ta", "id\n1\n", "Tz", "id\nx\n");

    Batch first = keyed.send("", "Ta", "id\n1\n", "Tz", "id\n2\n");
    Batch again = keyed.send("lock_wait=1", "Ta", "id\n1\n", "Tz", "id\n2\n");

    assertThat(List.of(again.id(), again.replayed(), again.loads().size()))
        .containsExactly(first.id(), true, 2);
    assertThat(
            List.of(
                keyed.refusal("", "Tz", "id\n1\n", "Ta", "id\n2\n"),
                keyed.refusal("", "Ta", "id\n1\nid", "Tz", "\n2\n"),
                keyed.refusal("Tz.trim", "Ta", "id\n1\n", "Tz", "id\n2\n"),
                keyed.refusal("", "Tb", "id\n1\n", "Tz", "id\n2\n")))
        .allMatch(problem -> problem.detail().contains("belongs to load " + first.id()));
    assertFamily("2", "1");
  }

  @Test
  default void rejectsOfABatchStayWithTheirTablesAndNameTheirFiles() {
    Batch batch =
        batches()
            .send(
                "types=id:bigint&max_rejects=1",
                "Ta",
                "id\n1\n",
                "Ta",
                "id\nx\n",
                "Tz",
                "id\n2\ny\n");

    assertThat(batch.loads())
        .extracting(
            load ->
                Json.read(
                    Reject.class,
                    node()
                        .engine
                        .ledger
                        .blobs()
                        .parts(node().engine.database.reads(), BlobStore.Content.REJECTS, load.id())
                        .iterator()
                        .next()))
        .extracting(reject -> reject.file() + " " + reject.text())
        .containsExactly("2.csv x", "null y");
  }

  @Test
  default void batchHoldsNoTableWhileItWaitsForAnother() {
    createFamily("");
    HeldLease busy = hold("z");
    assertThat(batches().refusal("", "Ta", "id\n11\n", "Tz", "id\n2\n").code())
        .isEqualTo("RESOURCE_LOCKED");
    CompletableFuture<Batch> waiting =
        CompletableFuture.supplyAsync(
            () -> batches().send("lock_wait=90", "Ta", "id\n11\n", "Tz", "id\n2\n"),
            node().engine.workers);
    await()
        .atMost(PATIENCE)
        .until(() -> database().count("berth_load where status = 'queued'") == 2);

    node().load(t() + "a", "lock_wait=30", "id\n12\n");
    assertThat(waiting).isNotDone();
    node().engine.leases.release(busy);

    assertThat(waiting.join().status()).isEqualTo(Status.SUCCEEDED);
    assertFamily("1 2", "10 11 12");
  }

  @Test
  default void backgroundBatchKeepsItsPlaceInEveryTablesQueue() {
    createFamily("");
    HeldLease busy = hold("z");
    node().accept(t() + "z", "", "id\n2\n", null);
    Batches later = batches().inBackground().withKey("k");
    String[] files = {"Ta", "id,parent\n20,3\n", "Tz", "id,note\n3,c\n", "Tz", "note,id\nd,4\n"};
    Batch batch = later.send("mode=replace", files);
    Load last = node().accept(t() + "a", "", "id,parent\n21,4\n", null);
    assertThat(later.send("mode=replace", files).id()).isEqualTo(batch.id());

    node().engine.leases.release(busy);
    await().atMost(PATIENCE).until(() -> node().status(last.id()).status().finished());

    assertFamily("3 4", "20 21");
    assertThat(later.status(batch.id()).loads())
        .allMatch(load -> load.status() == Status.SUCCEEDED && load.attempts() == 1);
    node().engine.sweeper.sweep();
    assertThat(database().count("berth_blob where kind = 'body'")).isZero();
  }

  @Test
  default void cancellingOneLoadCancelsItsBatch() throws SQLException {
    createFamily("");
    CompletableFuture<Batch> running;
    try (Connection blocker = database().hold("insert into " + t() + "a values (11, null)")) {
      running =
          CompletableFuture.supplyAsync(
              () -> batches().send("", "Ta", "id\n11\n", "Tz", "id\n2\n"), node().engine.workers);
      await()
          .atMost(PATIENCE)
          .until(() -> database().count("berth_load where status = 'running'") == 2);
      node()
          .engine
          .running
          .cancel(database().value("select id from berth_load where table_name = '" + t() + "z'"));
      blocker.rollback();
    }

    Problem problem = problemOf(running::join);

    assertThat(batches().status(problem.loadId()).loads())
        .extracting(Load::status)
        .containsOnly(Status.CANCELLED);
    assertFamily("1", "10");
  }

  @Test
  default void batchWhoseCancellationWasCutShortHoldsUpNoTable() {
    createFamily("");
    HeldLease busy = hold("a");
    Batch batch = batches().inBackground().send("", "Ta", "id\n11\n", "Tz", "id\n2\n");
    database()
        .run(
            "update berth_load set status = 'cancelled', finished_at = 1 where id = '"
                + batch.loads().get(0).id()
                + "'");
    node().engine.leases.release(busy);

    Load next = node().accept(t() + "z", "", "id\n3\n", null);
    await().atMost(PATIENCE).until(() -> node().status(next.id()).status().finished());

    assertThat(batches().status(batch.id()).loads())
        .extracting(Load::status)
        .containsOnly(Status.CANCELLED);
    assertFamily("1 3", "10");
  }

  @Test
  default void zipNamesItsTablesByItsMembers() throws IOException {
    createFamily("");
    Map<String, String> members =
        new HashMap<>(
            Map.of(
                "export/Ta.csv", "id,parent\n20,3\n",
                "export/Tz/part-0.csv", "id,note\n2,b\n",
                "export/Tz/part-1.json", "{\"id\":3,\"note\":\"c\"}",
                "export/Tz/_SUCCESS", "",
                "__MACOSX/._Ta.csv", "x"));

    batches().sendBundle("mode=replace", zip(members));
    members.put("export/README.md", "Hello\nthere\n");
    byte[] withReadme = zip(members);

    assertFamily("2 3", "20");
    assertThat(problemOf(() -> batches().sendBundle("", withReadme)).detail())
        .contains("README.md");
    assertThat(problemOf(() -> batches().sendBundle("", "id\n1\n".getBytes(UTF_8))).status())
        .isEqualTo(415);
  }

  @Test
  default void workbookNamesItsTablesByItsVisibleSheets() {
    createFamily("");

    batches().sendBundle("mode=replace", workbook(2, 2));
    assertFamily("2", "20");
    String id = batches().inBackground().sendBundle("mode=replace", workbook(3, 3)).id();
    await().atMost(PATIENCE).until(() -> batches().status(id).status().finished());
    Problem problem = problemOf(() -> batches().sendBundle("mode=replace", workbook(4, "x")));

    assertFamily("3", "20");
    assertThat(batches().status(id).loads())
        .extracting(Load::table)
        .containsExactly(t() + "a", t() + "z");
    assertThat(problem)
        .extracting(Problem::table, Problem::line, Problem::column)
        .containsExactly(t() + "a", 2L, "parent");
  }

  private byte[] workbook(int parent, Object childsParent) {
    return new SampleWorkbook()
        .sheet("name='%sZ'".formatted(t()), row("id", "note"), row(parent, "b"))
        .sheet("name='Empty'")
        .sheet("name='Lookup' state='hidden'", row("a"), row(1))
        .sheet("name='%sA'".formatted(t()), row("id", "parent"), row(20, childsParent))
        .bytes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tb.create=false", "Tb.types=id:nope"})
  default void refusalBeforeAnyFileIsReadNamesItsTable(String option) {
    assertThat(batches().refusal(option, "Ta", "id\n1\n", "Tb", "id\n1\n").table())
        .isEqualTo(t() + "b");
  }

  @Test
  default void optionForATableOutsideTheBatchIsRefused() {
    assertThat(batches().refusal("Tb.mode=replace", "Ta", "id\n1\n").detail())
        .contains(t() + "b", "no file");
    assertThat(batches().refusal("Ta.dry_run", "Ta", "id\n1\n").detail()).contains("whole batch");
    assertThat(node().describe(t() + "a")).isEmpty();
  }

  private byte[] zip(Map<String, String> members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> member : members.entrySet()) {
        zip.putNextEntry(new ZipEntry(member.getKey().replace("T", t())));
        zip.write(member.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
