package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Load;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Upserts, generated ids and dry runs. */
interface ModesContract extends LoadFixture {
  @Test
  default void upsertCreatesATableWhoseKeysKeepTheirCase() {
    Load load = node().load(t(), "mode=upsert&key=code", "code,n\na,1\nA,2\n\"a \",3\na,4\n");

    assertThat(load.rowsLoaded()).isEqualTo(3);
    assertThat(load.notes()).anyMatch(note -> note.contains("later row"));
    assertThat(node().describe(t()).orElseThrow().key()).containsExactly("code");
    assertThat(node().rows(t()))
        .containsExactlyInAnyOrder(List.of("a", "4"), List.of("A", "2"), List.of("a ", "3"));
  }

  @Test
  default void upsertThatCollidesOnAnotherIndexOverwritesNothing() {
    database()
        .run(
            "create table " + t() + " (id bigint primary key, mail varchar(20) unique)",
            "insert into " + t() + " values (1, 'a')");

    assertThat(node().refusal(t(), "mode=upsert", "id,mail\n2,a\n").code())
        .isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(node().rows(t())).containsExactly(List.of("1", "a"));
  }

  @Test
  default void upsertLeavesARequiredColumnThatTheFileLacks() {
    database()
        .run(
            "create table " + t() + " (id bigint primary key, name varchar(9) not null, n bigint)",
            "insert into " + t() + " values (1, 'a', 1), (2, 'b', 2)");

    assertThat(node().load(t(), "mode=upsert", "id,n\n1,5\n2,2\n").rowsLoaded()).isEqualTo(2);
    assertThat(node().rows(t())).containsExactly(List.of("1", "a", "5"), List.of("2", "b", "2"));
  }

  @Test
  default void upsertOnAKeyThatIsNotUniqueIsRefused() {
    node().load(t(), "", "k,n\n1,1\n1,2\n");

    assertThat(node().refusal(t(), "mode=upsert&key=k", "k,n\n1,9\n").code()).isEqualTo("CONFLICT");
    assertThat(database().count(t() + " where n = 9")).isZero();
  }

  @Test
  default void deleteAndUpsertReachAnotherTableOnlyWithCascade() {
    database()
        .run(
            "create table " + t() + " (id bigint primary key, code bigint unique)",
            "create table %1$s_c (code bigint, foreign key (code) references %1$s (code) on delete cascade on update cascade)"
                .formatted(t()),
            "insert into " + t() + " values (1, 1), (2, 2)",
            "insert into " + t() + "_c values (1)");

    assertThat(node().refusal(t(), "mode=delete", "id\n1\n").detail()).contains(t() + "_c");
    assertThat(node().refusal(t(), "mode=upsert", "id,code\n1,5\n").detail()).contains(t() + "_c");
    node().load(t(), "mode=delete", "id\n2\n");
    node().load(t(), "mode=upsert&cascade=true", "id,code\n1,5\n");

    assertThat(node().rows(t() + "_c")).containsExactly(List.of("5"));
  }

  @Test
  default void identityMovesPastLoadedIdsAndNeverBack() {
    database().run("create table " + t() + " (" + identityColumn() + ", name varchar(9))");

    node().load(t(), "", "id,name\n40,a\n");
    node().load(t(), "", "id,name\n7,b\n");
    node().load(t(), "", "name\nc\n");

    assertThat(database().value("select id from " + t() + " where name = 'c'")).isEqualTo("41");
  }

  @Test
  default void dryRunAnswersAsUsualAndLeavesNoTrace() {
    database().run("create table " + t() + " (" + identityColumn() + ", name varchar(9))");
    long records = database().count("berth_load");

    Load fresh = node().load(t() + "_new", "dry_run=true", "id,name\n1,\n");
    Load append = node().load(t(), "dry_run=true", "name\na\nb\n");
    node().load(t(), "dry_run=true&mode=upsert&key=name", "name\na\n");
    node().load(t(), "dry_run=true&new_columns=add", "id,more\n90,a\n");

    assertThat(fresh.preview()).containsExactly(Arrays.asList("1", null));
    assertThat(append.rowsLoaded()).isEqualTo(2);
    assertThat(node().describe(t() + "_new")).isEmpty();
    assertThat(database().count("berth_load")).isEqualTo(records);
    node().load(t(), "", "name\nc\n");
    assertThat(node().rows(t())).containsExactly(List.of("1", "c"));
  }
}
