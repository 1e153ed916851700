package dev.berth.distribution;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.EventListener;
import dev.berth.testing.Forms;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a scoped token cannot learn, and cannot use up. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ScopedTokensContract {
  TestDatabase database;
  @AutoClose NodeProcess node;
  Api owner;

  /** May write its tables in every mode, but neither read nor alter them. */
  Api writer;

  Api reader;

  abstract TestDatabase newDatabase();

  /** The definition of a 32-bit primary key that numbers itself. */
  abstract String identityColumn();

  @BeforeAll
  void start() {
    database = newDatabase();
    node =
        new NodeProcess(database)
            .with("BERTH_TOKEN", "owner-secret")
            .with("BERTH_TOKENS_WRITER_SECRET", "writer-secret")
            .with("BERTH_TOKENS_WRITER_TABLES", "own_*")
            .with("BERTH_TOKENS_WRITER_MODES", "append,replace,upsert,delete")
            .with("BERTH_TOKENS_READER_SECRET", "reader-secret")
            .with("BERTH_TOKENS_READER_TABLES", "own_*,*.orders")
            .with("BERTH_TOKENS_READER_MODES", "upsert,read")
            .start();
    owner = node.api().withToken("owner-secret");
    writer = node.api().withToken("writer-secret");
    reader = node.api().withToken("reader-secret");
  }

  @Test
  void duplicateShowsNoStoredValueWithoutRead() {
    database.run(
        "create table own_pairs (id int primary key, a varchar(9), b varchar(9), constraint one_pair unique (a, b))",
        "insert into own_pairs values (1, 'x', 'hush'), (2, 'y', 'hush')");
    String file = "id,a\n2,x\n";

    assertThat(writer.post("own_pairs?mode=upsert", file).problem().detail())
        .contains("one_pair")
        .doesNotContain("hush");
    Load queued = writer.accept("own_pairs?mode=upsert", file);
    until(() -> writer.status(queued.id()).status().finished());
    assertThat(writer.status(queued.id()).error().detail()).doesNotContain("hush");

    assertThat(reader.post("own_pairs?mode=upsert", file).problem().detail()).contains("hush");
    assertThat(writer.post("own_pairs", "id,a,b\n7,z,mine\n8,z,mine\n").problem().detail())
        .contains("one_pair", "mine");
  }

  @Test
  void foreignKeyNamesNoTableOutsideTheScope() {
    database.run(
        "create table salaries (id int primary key)",
        "create table own_staff (id int primary key, s int, constraint paid foreign key (s) references salaries (id))",
        "create table dismissals (id int, foreign key (id) references own_staff (id))",
        "insert into own_staff values (4711, null)",
        "insert into dismissals values (4711)");

    assertThat(writer.post("own_staff", "id,s\n2,5\n").problem().detail())
        .contains("paid")
        .doesNotContain("salaries");
    Problem referenced = writer.post("own_staff?mode=replace", "id,s\n2,\n").problem();
    assertThat(referenced.code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(referenced.detail()).contains("foreign key").doesNotContain("dismissals", "4711");
    assertThat(owner.post("own_staff?mode=replace", "id,s\n2,\n").problem().detail())
        .contains("dismissals");
  }

  @Test
  void failedBatchShowsAReaderOnlyTheErrorsOfItsTables() {
    database.run("create table own_open (id int)", "create table wages (id int)");

    try (EventListener watcher = new EventListener(reader)) {
      String batch = failBatch("1", "hush").loadId();
      Load listed = reader.history("table=own_open").get(0);
      until(() -> watcher.events.contains(listed));

      assertThat(listed.error().code()).isEqualTo("INVALID_VALUE");
      assertThat(Json.text(listed)).doesNotContain("hush", "wages");
      assertThat(reader.status(listed.id())).isEqualTo(listed);
      assertThat(reader.get("v1/loads/" + batch).status()).isEqualTo(404);
      assertThat(owner.status(listed.id()).error().detail()).contains("hush");
    }
    failBatch("plain", "1");
    assertThat(reader.history("table=own_open").get(0).error().detail()).contains("plain");
  }

  private Problem failBatch(String open, String wage) {
    List<String> parts =
        List.of(
            Forms.part("own_open", "open.csv", "id\n" + open),
            Forms.part("wages", "wages.csv", "id\n" + wage));
    return owner.batchMeanwhile("", parts).join().problem();
  }

  @Test
  void keyedDryRunTakesReadAndEveryDryRunAndRefusalIsLogged() {
    owner.post("own_probed", "id,pin\n1,1234\n").load();

    assertThat(writer.post("own_probed?mode=delete&key=pin&dry_run", "pin\n1234\n").status())
        .isEqualTo(403);
    assertThat(writer.post("own_probed?mode=upsert&key=pin&dry_run", "pin\n1234\n").status())
        .isEqualTo(403);
    reader.post("own_probed?mode=upsert&key=pin&dry_run", "pin\n1234\n").load();
    writer.post("own_probed?dry_run", "pin\nword\n").problem();
    writer.get("v1/tables/others/rows").problem();
    node.api().withToken("wrong-secret").get("v1/tables").problem();

    until(() -> node.log().contains("refused code=UNAUTHENTICATED peer=127.0.0.1 path=/v1/tables"));
    assertThat(node.log())
        .containsPattern("refused code=FORBIDDEN token=writer mode=read table=\\S+own_probed")
        .containsPattern("refused code=FORBIDDEN token=writer mode=read table=\\S+others")
        .containsPattern(
            "table=own_probed mode=upsert dry_run=true status=succeeded .*token=reader")
        .containsPattern("table=own_probed mode=append dry_run=true status=failed .*token=writer")
        .doesNotContain("-secret");
  }

  @Test
  void starStaysOnItsSideOfTheDot() {
    owner.post("orders", "id\n1\n").load();
    String schema = database.value("select table_schema from berth_load limit 1");
    owner.post(schema + ".old.orders", "id\n1\n").load();

    assertThat(reader.get("v1/tables/orders/rows").status()).isEqualTo(200);
    assertThat(reader.get("v1/tables/" + schema + ".old.orders/rows").status()).isEqualTo(403);
    assertThat(reader.history("limit=1000"))
        .extracting(Load::table)
        .contains("orders")
        .noneMatch(table -> table.contains("old"));
  }

  @Test
  void onlyAlterMovesASequenceIntoTheLastHalfOfItsRange() {
    database.run("create table own_ids (" + identityColumn() + ", v varchar(9))");

    Problem problem = writer.post("own_ids", "id,v\n5,a\n2147483647,b\n").problem();
    assertThat(problem.code()).isEqualTo("FORBIDDEN");
    assertThat(problem.line()).isEqualTo(3);
    assertThat(problem.column()).isEqualTo("id");
    assertThat(writer.post("own_ids?mode=upsert", "id,v\n2147483647,b\n").status()).isEqualTo(403);

    writer.post("own_ids", "id,v\n1000000000,c\n").load();
    writer.post("own_ids", "v\nd\n").load();
    assertThat(database.value("select max(id) from own_ids")).isEqualTo("1000000001");

    owner.post("own_ids", "id,v\n2000000000,e\n").load();
    assertThat(writer.post("own_ids?mode=upsert", "id,v\n2000000000,f\n").status()).isEqualTo(200);
  }
}
