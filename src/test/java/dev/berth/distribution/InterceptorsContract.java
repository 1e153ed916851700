package dev.berth.distribution;

import static dev.berth.distribution.OnPostgres.ROLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Load;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Policies, rules and triggers that keep PostgreSQL's statements from rows without an error. */
interface InterceptorsContract extends RealNode {
  @ParameterizedTest
  @CsvSource({"rls1, primary key", "rls2, ''"})
  default void rowsThatNoPolicyLetsTheRoleChangeFailTheLoad(String table, String index) {
    secured(table, index);
    database()
        .run(
            "create policy sees on " + table + " for select using (true)",
            "create policy adds on " + table + " for insert with check (true)");

    assertThat(conflict(table + "?mode=upsert&key=id", "id,v\n1,new\n3,new\n"))
        .contains("row-level security");
    assertThat(conflict(table + "?mode=delete&key=id", "id\n1\n")).contains("row-level security");
    assertThat(contents(table)).containsExactly("1:a", "2:b");

    database().run("create policy changes on " + table + " using (true)");
    assertThat(loaded(table + "?mode=upsert&key=id", "id,v\n1,new\n3,new\n").rowsLoaded())
        .isEqualTo(2);
    assertThat(loaded(table + "?mode=delete&key=id", "id\n2\n9\n").rowsLoaded()).isOne();
    assertThat(contents(table)).containsExactly("1:new", "3:new");
  }

  @Test
  default void keyWhoseRowMayBeHiddenIsNotTakenForDeleted() {
    secured("tenants", "primary key");
    assertThat(conflict("tenants?mode=delete", "id\n1\n")).contains("Row-level security");

    database().run("create policy own on tenants using (v = 'a')");
    assertThat(conflict("tenants?mode=delete", "id\n1\n2\n")).contains("1 of the file's keys");
    assertThat(loaded("tenants?mode=delete", "id\n1\n").rowsLoaded()).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kept1 | a rule    | create rule r as on delete to kept1 do instead nothing
          kept2 | a rule    | create rule r as on delete to kept2 where old.id = 1 do instead update kept2 set v = 'gone' where id = old.id
          kept3 | a trigger | create trigger r before delete on kept3 for each row when (old.id = 1) execute function skip()
          """)
  default void rowsThatOutliveTheirDeleteFailTheLoad(String table, String cause, String keeper) {
    filled(table, "", keeper);

    assertThat(conflict(table + "?mode=replace", "id,v\n3,c\n")).contains(cause);
    assertThat(conflict(table + "?mode=delete&key=id", "id\n1\n2\n")).contains(cause);

    assertThat(contents(table)).containsExactly("1:a", "2:b");
  }

  @ParameterizedTest
  @CsvSource({"hidden1, primary key", "hidden2, ''"})
  default void keyWhoseRowIsHiddenIsNotAddedAgain(String table, String index) {
    secured(table, index);
    database().run("create policy adds on " + table + " for insert with check (true)");

    assertThat(conflict(table + "?mode=upsert&key=id", "id,v\n1,new\n")).contains("may hide");
    assertThat(contents(table)).containsExactly("1:a", "2:b");
  }

  @Test
  default void roleThatCannotReadStillReplacesATableWithADeleteTrigger() {
    database()
        .run(
            "create table blind (id int)",
            "create function keep_one() returns trigger language plpgsql as 'begin return case when old.id <> 1 then old end; end'",
            "create trigger r before delete on blind for each row execute function keep_one()",
            "insert into blind values (2)",
            "grant insert, delete on blind to " + ROLE);

    loaded("blind?mode=replace", "id\n1\n");

    assertThat(conflict("blind?mode=replace", "id\n3\n")).contains("a trigger");
    assertThat(contents("blind")).containsExactly("1");
  }

  @Test
  default void ruleThatSwallowsAnUpsertsRowsFailsIt() {
    filled(
        "ruled",
        "primary key",
        "create rule u as on update to ruled where new.v = 'x' do instead nothing;"
            + " create rule i as on insert to ruled where new.v = 'x' do instead nothing");

    assertThat(conflict("ruled?mode=upsert", "id,v\n1,x\n2,y\n")).contains("a rule");
    assertThat(conflict("ruled?mode=upsert", "id,v\n3,x\n4,y\n")).contains("a rule");
    assertThat(loaded("ruled?mode=upsert", "id,v\n1,y\n3,y\n").rowsLoaded()).isEqualTo(2);
  }

  @Test
  default void rowsThatATriggerSkipsAreCountedInANote() {
    filled(
        "picky",
        "primary key",
        "create trigger r before insert or update on picky for each row when (new.v = 'x') execute function skip()");

    Load load = loaded("picky?mode=upsert", "id,v\n1,x\n2,y\n3,x\n4,y\n");

    assertThat(load.rowsLoaded()).isEqualTo(2);
    assertThat(load.notes())
        .containsExactly("The table's triggers kept back or rerouted 2 of the rows.");
    assertThat(contents("picky")).containsExactly("1:a", "2:y", "4:y");
  }

  @Test
  default void skippedUpdateDoesNotHideAKeyThatIsNotUnique() {
    filled(
        "redundant",
        "",
        "insert into redundant values (2, 'c'); create trigger r before update on redundant"
            + " for each row execute function suppress_redundant_updates_trigger()");

    assertThat(conflict("redundant?mode=upsert&key=id", "id,v\n1,a\n2,new\n"))
        .contains("several rows");
    assertThat(database().count("redundant where v = 'new'")).isZero();
  }

  private void filled(String table, String index, String more) {
    createForBerth(
        "create or replace function skip() returns trigger language plpgsql as 'begin return null; end'",
        "create table " + table + " (id int " + index + ", v text)",
        "insert into " + table + " values (1, 'a'), (2, 'b')",
        more);
  }

  private void secured(String table, String index) {
    database()
        .run(
            "create table " + table + " (id int " + index + ", v text)",
            "insert into " + table + " values (1, 'a'), (2, 'b')",
            "alter table " + table + " enable row level security",
            "grant select, insert, update, delete on " + table + " to " + ROLE);
  }
}
