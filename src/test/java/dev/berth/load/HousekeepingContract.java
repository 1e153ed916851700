package dev.berth.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.ledger.ChangeFeed;
import dev.berth.ledger.LoadQueries;
import dev.berth.table.TableName;
import dev.berth.wire.Load;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What dead nodes and old loads leave is cleared away. */
interface HousekeepingContract extends LoadFixture {
  @Test
  default void sweeperCompletesADecidedRenameAndDropsAnUndecidedTable() {
    leaveHiddenTable("berth_new_a", t(), true);
    leaveHiddenTable("berth_new_b", t() + "_b", false);

    node().engine.sweeper.sweep();

    assertThat(database().count(t())).isOne();
    assertThat(node().describe(t() + "_b")).isEmpty();
    assertThat(database().count("information_schema.tables where table_name = 'berth_new_b'"))
        .isZero();
  }

  @Test
  default void watchersHearOfALoadWhoseTableIsRenamedLongAfterItsCommit() {
    String id = node().load(t(), "", "id\n1\n").id();
    database()
        .run(
            "drop table " + t(),
            "update berth_load set updated_at = updated_at - 60000 where id = '%s'".formatted(id));
    ChangeFeed feed = new ChangeFeed(node().engine.database, node().engine.ledger.queries());
    feed.poll(record -> {});
    leaveHiddenTable("berth_new_e", t(), true, id);

    node().engine.sweeper.sweep();

    List<String> changed = new ArrayList<>();
    feed.poll(record -> changed.add(record.id()));
    assertThat(changed).contains(id);
  }

  @Test
  default void decidedTableWhoseNameWasTakenIsDropped() {
    leaveHiddenTable("berth_new_d", t(), true);
    database().run("create view " + t() + " as select 7 as id");

    node().engine.sweeper.sweep();

    assertThat(database().column("select id from " + t())).containsExactly("7");
  }

  @Test
  default void nextLoadCompletesADecidedRename() {
    leaveHiddenTable("berth_new_c", t(), true);

    assertThat(node().load(t(), "", "id\n2\n").tableCreated()).isFalse();
    assertThat(database().count(t())).isEqualTo(2);
  }

  @Test
  default void historyEndsAPageOfLargeRecordsEarlyAndSkipsNone() {
    List<String> newestFirst = new ArrayList<>();
    for (int i = 0; i < 70; i++) {
      newestFirst.add(0, node().load(t(), "", "id\n1\n").id());
    }
    String report = "{\"notes\":[\"" + "x".repeat(600_000) + "\"]}";
    for (String id : newestFirst.subList(65, 68)) {
      database().run("update berth_load set report = '" + report + "' where id = '" + id + "'");
    }

    TableName table = node().engine.tables.named(t());
    List<List<String>> pages = new ArrayList<>();
    String after = null;
    do {
      LoadQueries.Filter filter = new LoadQueries.Filter(table, null, null, after, 1000);
      Load.Page page =
          node().engine.database.browse(s -> node().engine.ledger.queries().page(s, filter));
      pages.add(page.loads().stream().map(Load::id).toList());
      after = page.next();
    } while (after != null);

    assertThat(pages)
        .containsExactly(
            newestFirst.subList(0, 66), newestFirst.subList(66, 67), newestFirst.subList(67, 70));
  }

  @Test
  default void reaperForgetsOldLoadsWithTheirRejectsAndKeys() {
    database().run("create table " + t() + " (id bigint)");
    byte[] file = "id\n1\nx\n".getBytes(UTF_8);
    Load old = node().load(t(), "max_rejects=1", file, "old");
    Load recent = node().load(t(), "max_rejects=1", file, "recent");
    database().run("update berth_load set updated_at = 1 where id = '" + old.id() + "'");

    node().engine.reaper.reap();

    assertThat(database().count("berth_blob where load_id = '" + old.id() + "'")).isZero();
    assertThat(node().load(t(), "max_rejects=1", file, "recent").id()).isEqualTo(recent.id());
    assertThat(node().load(t(), "max_rejects=1", file, "old").replayed()).isFalse();
  }

  /** What a node leaves that dies with a new table filled. */
  private void leaveHiddenTable(String hidden, String table, boolean decided) {
    leaveHiddenTable(hidden, table, decided, "gone");
  }

  private void leaveHiddenTable(String hidden, String table, boolean decided, String loadId) {
    String schema = node().engine.tables.defaultSchema();
    database()
        .run(
            "create table " + hidden + " (id bigint)",
            "insert into " + hidden + " values (1)",
            "insert into berth_hidden values ('%s', '%s', '%s', '%s', '%s', %s)"
                .formatted(
                    hidden,
                    schema,
                    table,
                    node().engine.tables.named(table).leaseName(),
                    loadId,
                    decided));
  }
}
