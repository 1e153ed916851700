package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No load deletes or changes another table's rows unasked. */
interface CascadesContract extends RealNode {
  /** The SQL for a trigger that sets {@code slug} to the lower-case {@code name} on update. */
  String triggerThatSetsSlug(String table);

  @ParameterizedTest
  @CsvSource({
    "fk1, replace, id,   on delete cascade",
    "fk2, replace, id,   on delete set null",
    "fk3, delete,  id,   on delete cascade",
    "fk4, delete,  code, on delete set null",
    "fk5, upsert,  code, on update cascade",
    "fk6, upsert,  code, on update set null"
  })
  default void actionOfAForeignKeyTakesCascadeTrue(
      String table, String mode, String referenced, String action) {
    family(table, referenced, action);
    database().run("insert into " + table + "_child values (1)");
    String file = mode.equals("delete") ? "id\n1\n" : "id,code\n1,9\n";

    assertThat(conflict(table + "?mode=" + mode, file)).contains(table + "_child", "cascade=true");
    assertThat(conflict(table + "?dry_run&mode=" + mode, file)).contains(table + "_child");
    assertThat(contents(table)).containsExactly("1:1", "2:2");
    assertThat(contents(table + "_child")).containsExactly("1");

    assertThat(loaded(table + "?cascade=true&mode=" + mode, file).notes())
        .anyMatch(note -> note.contains(table + "_child"));
    assertThat(contents(table + "_child")).doesNotContain("1");
  }

  @Test
  default void loadThatReachesNoChildIsNotRefused() {
    family("spared", "code", "on delete cascade on update cascade");
    loaded("spared?mode=replace", "id,code\n1,1\n2,2\n3,3\n");
    database().run("insert into spared_child values (1), (null)");

    loaded("spared?mode=upsert", "id,code\n1,1\n2,20\n4,4\n");
    assertThat(loaded("spared?mode=delete&cascade=true", "id\n4\n").notes()).isEmpty();
    loaded("spared?mode=delete", "id\n3\n");

    assertThat(contents("spared")).containsExactly("1:1", "2:20");
    assertThat(database().count("spared_child")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"late1, replace, id", "late2, replace, code", "late3, delete, code"})
  default void childThatIsNotYetCommittedIsSeen(String table, String mode, String referenced)
      throws SQLException {
    family(table, referenced, "on delete cascade");
    String file = mode.equals("delete") ? "id\n1\n" : "id,code\n1,1\n";

    try (Connection other = database().hold("insert into " + table + "_child values (1)")) {
      CompletableFuture<Api.Answer> load = blocked(table + "?mode=" + mode, file);
      other.commit();
      assertThat(load.join().problem().detail()).contains(table + "_child");
    }
    assertThat(contents(table + "_child")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({"slug1, cascade, true", "slug2, set null, false"})
  default void referencedColumnThatTheTableItselfChangesCascadesToo(
      String table, String action, boolean generated) {
    createForBerth(
        "create table %s (id int primary key, name varchar(9), slug varchar(9) %s, unique (slug))"
            .formatted(table, generated ? "generated always as (lower(name)) stored" : ""),
        "create table %1$s_child (slug varchar(9), foreign key (slug) references %1$s (slug) on update %2$s)"
            .formatted(table, action),
        "insert into " + table + " (id, name) values (1, 'A'), (2, 'B')");
    if (!generated) {
      database().run("update " + table + " set slug = lower(name)", triggerThatSetsSlug(table));
    }
    database().run("insert into " + table + "_child values ('a')");

    loaded(table + "?mode=upsert", "id,name\n1,a\n2,C\n");
    assertThat(conflict(table + "?mode=upsert", "id,name\n1,D\n")).contains(table + "_child");

    assertThat(contents(table + "_child")).containsExactly("a");
  }

  @Test
  default void cascadeIsFollowedThroughItsOwnTableAndItsChildren() {
    createForBerth(
        "create table tree (id int primary key, up int, foreign key (up) references tree (id) on delete cascade)",
        "create table leaf (id int primary key, foreign key (id) references tree (id) on delete cascade)",
        "create table bud (id int, foreign key (id) references leaf (id) on delete set null)",
        "insert into tree values (1, null), (2, 1), (3, 2), (4, null), (5, 4)",
        "insert into leaf values (3)",
        "insert into bud values (3)");

    assertThat(loaded("tree?mode=delete", "id\n4\n5\n").rowsLoaded()).isEqualTo(2);
    assertThat(conflict("tree?mode=delete", "id\n1\n")).contains(".leaf", ".bud");

    assertThat(loaded("tree?mode=delete&cascade=true", "id\n1\n").notes()).hasSize(2);
    assertThat(database().count("tree")).isZero();
  }

  /** A table with the rows 1 and 2, and an empty child that refers to one of its columns. */
  default void family(String table, String referenced, String action) {
    createForBerth(
        "create table " + table + " (id int primary key, code int unique)",
        "create table %1$s_child (p int, foreign key (p) references %1$s (%2$s) %3$s)"
            .formatted(table, referenced, action),
        "insert into " + table + " values (1, 1), (2, 2)");
  }
}
