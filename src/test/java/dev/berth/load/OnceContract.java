package dev.berth.load;

import static dev.berth.testing.InProcessNode.problemOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.node.Sha256;
import dev.berth.table.TableName;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A content key skips what its table has had, for as long as the table keeps its rows. */
interface OnceContract extends LoadFixture {
  String A = "id\n1\n";
  String B = "id\n2\n";
  String C = "id\n3\n";

  /** One without Berth's tables. */
  TestDatabase anotherDatabase();

  @Test
  default void onceSkipsContentUnderAnyOptionsOrKeyAndAfterAnAlter() {
    Load first = once().load("", A);
    node().load(t(), "", B.getBytes(UTF_8), "another key");
    database().run("alter table " + t() + " add column more bigint");

    assertThat(once().load("max_rejects=5", A))
        .extracting(Load::id, Load::replayed)
        .containsExactly(first.id(), true);
    assertThat(once().accept("trim=true", A).id()).isEqualTo(first.id());
    assertThat(once().skips(B)).isTrue();
    assertThat(once().skips(C)).isFalse();
    assertThat(ids()).containsExactly("1", "2", "3");
  }

  @Test
  default void onceOutlivesTheRecordAndShowsNoTokenAnothers() {
    Load first = once().load("file_name=secret.csv", A);

    Load others = new Once(node(), t(), "partner").load("", A);
    assertThat(others.id()).isNotEqualTo(first.id());
    assertThat(others)
        .extracting(Load::replayed, Load::status, Load::fileName, Load::tokenName)
        .containsExactly(true, Status.SUCCEEDED, null, "partner");

    database().run("update berth_load set updated_at = 1 where id = '" + first.id() + "'");
    node().engine.reaper.reap();
    assertThat(database().count("berth_load where table_name = '" + t() + "'")).isZero();
    assertThat(once().skips(A)).isTrue();
    assertThat(ids()).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"drop table %s", "truncate table %s", "delete from %s"})
  default void onceForgetsAllWhenTheTableIsFoundMissingOrEmpty(String statement) {
    once().load("", A);
    once().load("", B);

    database().run(statement.formatted(t()));
    assertThat(List.of(once().skips(A), once().skips(B), once().skips(A)))
        .containsExactly(false, false, true);

    database().run(statement.formatted(t()));
    node().load(t(), "", C);
    assertThat(once().skips(A)).as("after a load without a key found it so").isFalse();
    assertThat(ids()).containsExactly("1", "3");
  }

  @Test
  default void onceForgetsAfterAReplaceButNotAfterOneThatDidNotCommit() {
    once().load("", A);
    node().load(t(), "mode=replace&dry_run=true", B);
    node().refusal(t(), "mode=replace", "id\nx\n");
    assertThat(once().skips(A)).isTrue();

    node().load(t(), "mode=replace", B.getBytes(UTF_8), "k");
    assertThat(List.of(once().skips(A), once().skips(B))).containsExactly(false, true);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  default void onceChecksTheBodyOfASkippedLoad() {
    once().load("", A);
    assertThat(
            problemOf(() -> node().engine.directLoads.load(once().request("", A), Once.body(B)))
                .detail())
        .contains("does not match");
  }

  @Test
  default void onceInTheBackgroundIsDecidedWhenItRuns() {
    once().load("", A);
    Leases leases = node().engine.leases;
    HeldLease busy =
        leases.acquire(node().engine.tables.named(t()).leaseName(), null).orElseThrow();
    Load again;
    Load twice;
    try {
      assertThat(once().load("", A).replayed()).as("without waiting for the table").isTrue();
      assertThat(once().accept("", C).id()).isEqualTo(once().accept("", C).id());
      node().accept(t(), "mode=replace", B, null);
      again = once().accept("", A);
      once().accept("", C);
      twice = once().accept("max_rejects=1", A);
    } finally {
      leases.release(busy);
    }
    await().atMost(PATIENCE).until(() -> node().status(twice.id()).status().finished());

    assertThat(node().status(again.id()))
        .extracting(Load::replayed, Load::rowsLoaded)
        .containsExactly(false, 1L);
    assertThat(node().status(twice.id()))
        .extracting(Load::status, Load::replayed, Load::rowsLoaded)
        .containsExactly(Status.SUCCEEDED, true, 0L);
    assertThat(ids()).containsExactly("1", "2", "3");
  }

  @Test
  default void onceSkipsWhatTheFirstVersionLoaded() {
    TestDatabase old = anotherDatabase();
    Flyway.configure()
        .dataSource(old.dataSource())
        .locations("filesystem:src/main/resources/" + node().engine.database.dialect().migrations())
        .table("berth_schema_history")
        .target("1")
        .load()
        .migrate();
    old.run("create table t (id bigint)", "insert into t values (2), (3)");
    TableName table =
        new TableName(
            old.value(
                "select table_schema from information_schema.tables where table_name = 't' and table_schema = "
                    + (old.kind().equals("mysql") ? "database()" : "current_schema")),
            "t");
    recordAsTheFirstVersion(old, table, "file_name=a.csv", A, 1000);
    recordAsTheFirstVersion(old, table, "mode=replace", "id\n", 2000);
    recordAsTheFirstVersion(old, table, "file_name=b.csv", B, 3000);
    recordAsTheFirstVersion(old, table, "mode=append&trim=true", C, 4000);

    try (InProcessNode upgraded = new InProcessNode(old)) {
      Once once = new Once(upgraded, "t", null);
      assertThat(once.skips(A)).as("loaded before a replace").isFalse();
      assertThat(once.skips(B)).isTrue();
      upgraded.engine.reaper.reap();
      assertThat(List.of(once.skips(B), once.skips(C))).containsExactly(true, true);

      // A node that has not been upgraded yet.
      String late = "id\n4\n";
      recordAsTheFirstVersion(old, table, "", late, 5000);
      assertThat(once.skips(late)).isTrue();
      upgraded.load("t", "mode=replace", "id\n9\n");
      assertThat(List.of(once.skips(late), once.skips(B))).containsExactly(false, false);
    }
  }

  private static void recordAsTheFirstVersion(
      TestDatabase database, TableName table, String options, String file, long time) {
    byte[] keyHash = Sha256.of(table.schema(), table.name(), "", Once.keyOf(file));
    database.run(
        """
        insert into berth_load (id, table_schema, table_name, lease_name, options, may_alter,
          background, key_hash, fingerprint, status, attempts, watched, not_before, rows_read,
          rows_loaded, rows_rejected, bytes, bytes_read, remaining_millis, table_created, report,
          created_at, updated_at, finished_at)
        values ('%s', '%s', '%s', '%s', '%s', true, false, '%s', 'f', 'succeeded', 1, true, 0, 1,
          1, 0, 5, 5, 0, false, '{"columns":[],"notes":[]}', %7$s, %7$s, %7$s)"""
            .formatted(
                UUID.randomUUID(),
                table.schema(),
                table.name(),
                table.leaseName(),
                options,
                HexFormat.of().formatHex(keyHash),
                time));
  }

  private Once once() {
    return new Once(node(), t(), null);
  }

  private List<String> ids() {
    return database().column("select id from " + t() + " order by id");
  }
}
