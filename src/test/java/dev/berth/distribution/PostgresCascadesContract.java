package dev.berth.distribution;

import static dev.berth.distribution.OnPostgres.ROLE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Other tables, as only PostgreSQL has them: hidden, partitioned and inheriting. */
interface PostgresCascadesContract extends RealNode {
  @Test
  default void childIsGuardedThoughTheRoleCannotSeeItsRows() {
    database()
        .run(
            "create table shut (id int primary key)",
            "create table shut_child (id int references shut on delete cascade)",
            "alter table shut_child enable row level security",
            "grant insert, delete on shut to " + ROLE);
    loaded("shut?mode=replace", "id\n1\n");
    loaded("shut?mode=replace", "id\n2\n");
    database().run("insert into shut_child values (2)");

    assertThat(conflict("shut?mode=replace", "id\n2\n")).contains("shut_child");
    database().run("grant select on shut_child to " + ROLE);
    assertThat(conflict("shut?mode=replace", "id\n2\n")).contains("shut_child");
    assertThat(contents("shut_child")).containsExactly("2");
  }

  @Test
  default void keyThatReferencesAPartitionOrItsParentIsFollowed() {
    partitioned("split", "");
    createForBerth(
        "create table to_low (id int references split_low on delete cascade)",
        "create table to_all (id int references split on delete cascade) partition by range (id)",
        "create table to_all_part partition of to_all default",
        "insert into to_low values (1)");

    assertThat(conflict("split?mode=replace", "id,up\n1,\n")).contains("to_low");
    database().run("delete from to_low", "insert into to_all values (1)");
    assertThat(conflict("split_low?mode=replace", "id,up\n1,\n"))
        .contains("public.to_all,")
        .doesNotContain("to_all_part");

    loaded("split_high?mode=replace", "id,up\n12,\n");
    assertThat(contents("to_all")).containsExactly("1");
  }

  @Test
  default void partitionedTableThatRefersToItselfIsReplaced() {
    partitioned("nested", "references nested on delete cascade");

    assertThat(conflict("nested_low?mode=replace", "id,up\n2,\n")).contains("nested_high");
    loaded("nested?mode=replace", "id,up\n2,\n12,2\n");

    assertThat(contents("nested")).containsExactly("2:null", "12:2");
  }

  @Test
  default void rowsOfAnInheritingTableAreAnotherTables() {
    createForBerth(
        "create table cities (id int primary key, name text)",
        "create table capitals (state text, primary key (id)) inherits (cities)",
        "create table archived () inherits (cities)",
        "create table seats (id int references capitals on delete cascade)");
    loaded("cities?mode=replace", "id,name\n1,a\n");
    database().run("insert into capitals values (2, 'b', 's')", "insert into seats values (2)");

    assertThat(conflict("cities?mode=replace", "id,name\n1,a\n"))
        .contains("capitals", "seats")
        .doesNotContain("archived");
    assertThat(conflict("cities?mode=delete", "id\n2\n")).contains("capitals");
    assertThat(conflict("cities?mode=upsert", "id,name\n2,c\n")).contains("capitals");
    loaded("cities?mode=upsert", "id,name\n1,c\n");

    assertThat(contents("cities")).containsExactly("1:c", "2:b");
  }

  @Test
  default void partitionsByInheritanceAreTheTablesOwn() {
    createForBerth(
        "create table readings (day int, v text)",
        "create table readings_1 (check (day = 1)) inherits (readings)",
        """
        create function route() returns trigger language plpgsql as $$ begin
          execute format('insert into readings_%s select $1.*', new.day) using new; return null; end $$""",
        "create trigger route before insert on readings for each row execute function route()");
    loaded("readings", "day,v\n1,a\n");

    assertThat(loaded("readings?mode=replace", "day,v\n1,b\n").notes())
        .containsExactly("The table's triggers kept back or rerouted 1 of the rows.");
    loaded("readings?mode=upsert&key=day", "day,v\n1,c\n");

    assertThat(contents("readings_1")).containsExactly("1:c");
  }

  @Test
  default void triggerThatRoutesNothingMakesNoPartitions() {
    createForBerth(
        "create table staff (id int, v text)",
        "create table staff_history (check (v <> '')) inherits (staff)",
        """
        create function versions() returns trigger language plpgsql as $$ begin
          if tg_op = 'UPDATE' then insert into staff_history select old.*; end if; return new; end $$""",
        "create trigger versions before insert or update on staff for each row execute function versions()",
        "insert into staff_history values (9, 'then')");

    assertThat(conflict("staff?mode=replace", "id,v\n1,a\n")).contains("staff_history");
  }

  @Test
  default void rowThatMovesOutOfAReferencedPartitionCascadesAsADelete() {
    createForBerth(
        "create table zones (id int, r text, primary key (id, r)) partition by list (r)",
        "create table zones_a partition of zones for values in ('a')",
        "create table zones_b partition of zones for values in ('b')",
        "create table in_a (id int, r text, foreign key (id, r) references zones_a on delete cascade)",
        "insert into zones values (1, 'a'), (2, 'a')",
        "insert into in_a values (1, 'a')");

    assertThat(conflict("zones?mode=upsert&key=id", "id,r\n1,b\n")).contains("in_a");
    loaded("zones?mode=upsert&key=id", "id,r\n2,b\n");
  }

  @Test
  default void whatTriggersDoToOtherTablesDoesNotCount() {
    createForBerth(
        "create table makers (id int unique, code text primary key, name text)",
        "create table wares (maker int references makers (id) on update cascade, name text)",
        "create table tallies (n int)",
        """
        create function spread() returns trigger language plpgsql as $$ begin
          update wares set name = new.name where maker = new.id; delete from tallies; return null; end $$""",
        "create trigger spread after update or delete on makers for each row execute function spread()",
        "insert into makers values (1, 'a', 'old'), (2, 'b', 'old')",
        "insert into wares values (1, 'old')",
        "insert into tallies values (1)");

    loaded("makers?mode=delete", "code\nb\n");
    loaded("makers?mode=upsert", "id,code,name\n1,a,new\n");

    assertThat(contents("wares")).containsExactly("1:new");
    assertThat(conflict("makers?mode=upsert", "id,code,name\n5,a,new\n")).contains("wares");
  }

  /** A table with the row 1 in its partition {@code _low}, and 11 in {@code _high}. */
  private void partitioned(String table, String reference) {
    createForBerth(
        """
        create table %1$s (id int primary key, up int %2$s) partition by range (id);
        create table %1$s_low partition of %1$s for values from (0) to (10);
        create table %1$s_high partition of %1$s for values from (10) to (20);
        insert into %1$s values (1, null), (11, 1)"""
            .formatted(table, reference));
  }
}
