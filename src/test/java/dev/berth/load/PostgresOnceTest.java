package dev.berth.load;

import static dev.berth.load.OnceContract.A;
import static dev.berth.load.OnceContract.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** Whether a table is empty, for a role that does not own it. */
class PostgresOnceTest {
  private static TestDatabase owner;
  private static InProcessNode node;

  @BeforeAll
  static void start() {
    owner = Postgres.shared().newDatabase();
    owner.run("create role once login", "grant usage, create on schema public to once");
    String url = owner.settings().get("BERTH_DB_URL");
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    source.setUser("once");
    node =
        new InProcessNode(
            new TestDatabase(
                "postgresql",
                Map.of("BERTH_DB_URL", url, "BERTH_DB_USER", "once"),
                source,
                source));
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void roleThatMayOnlyInsertStillSeesATruncate() {
    owner.run("create table blind (id bigint)", "grant insert on blind to once");
    Once once = new Once(node, "blind", null);
    assertThat(List.of(once.skips(A), once.skips(A))).containsExactly(false, true);

    owner.run("truncate blind");
    assertThat(List.of(once.skips(A), once.skips(A))).containsExactly(false, true);
  }

  @Test
  void rowsThatAPolicyHidesStillCount() {
    owner.run("create table hidden (id bigint)", "grant select, insert on hidden to once");
    Once once = new Once(node, "hidden", null);
    once.load("", A);

    owner.run("alter table hidden enable row level security");
    assertThat(once.skips(A)).isTrue();
  }

  @Test
  void partitionsAreLookedAtUpToTheFirstWithARow() throws SQLException {
    owner.run(
        "create table parted (id bigint) partition by list (id)",
        "create table parted_1 partition of parted for values in (1)",
        "create table parted_2 partition of parted for values in (2)",
        "create table parted_3 partition of parted for values in (3)",
        "grant select, insert on parted, parted_1 to once");
    Once once = new Once(node, "parted", null);
    assertThat(List.of(once.skips(B), once.skips(B))).containsExactly(false, true);

    owner.run("delete from parted");
    assertThat(List.of(once.skips(A), once.skips(B))).containsExactly(false, false);
    try (Connection maintenance = owner.hold("lock table parted_3")) {
      assertThat(node.load("parted", "", A).rowsLoaded()).isOne();
    }
  }

  @Test
  void tableThatPassesItsRowsOnIsNotTakenForEmptied() {
    owner.run(
        "create table inbox (id bigint)",
        "create table kept (id bigint)",
        """
        create function pass_on() returns trigger language plpgsql as $$ begin
          insert into kept values (new.id);
          return null;
        end $$""",
        "create trigger pass_on before insert on inbox for each row execute function pass_on()",
        "grant select, insert on inbox, kept to once");
    Once once = new Once(node, "inbox", null);

    assertThat(List.of(once.skips(A), once.skips(B), once.skips(A), once.skips(B)))
        .containsExactly(false, false, true, true);
    assertThat(owner.count("kept")).isEqualTo(2);
  }

  @Test
  void restoredTableWithAnOddNameForgetsNothing() {
    String name = "it's \\ 100%s?";
    Once once = new Once(node, name, null);
    once.load("", A);

    owner.run(
        "create table restored as table \"" + name + "\"",
        "drop table \"" + name + "\"",
        "grant select, insert on restored to once",
        "alter table restored rename to \"" + name + "\"");
    assertThat(once.skips(A)).isTrue();
  }
}
