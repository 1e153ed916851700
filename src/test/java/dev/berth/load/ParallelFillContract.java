package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.load.write.ParallelWriter;
import dev.berth.testing.Csv;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** New tables on PostgreSQL that are large enough for a second connection. */
interface ParallelFillContract extends LoadFixture {
  @Test
  default void largeNewTableIsFilledOverTwoConnectionsAndPublishedWhole() {
    int rows = (int) ParallelWriter.ALONE + 5 * ParallelWriter.BLOCK + 7;

    assertThat(node().load(t(), "key=id", Csv.rows(1, rows)).rowsLoaded()).isEqualTo(rows);

    assertThat(database().rows("select count(*), max(id), count(distinct xmin::text) from " + t()))
        .containsExactly(List.of("" + rows, "" + rows, "2"));
  }

  @Test
  default void largeNewTableThatFailsLateOrIsADryRunLeavesNothing() {
    String good = Csv.rows(1, (int) ParallelWriter.ALONE * 2);

    assertThat(node().refusal(t(), "", good + "1,2,3\n").code()).isEqualTo("MALFORMED_INPUT");
    assertThat(node().refusal(t(), "key=id", good + "1,again\n").code())
        .isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(node().load(t(), "dry_run=true", good).rowsLoaded())
        .isEqualTo(ParallelWriter.ALONE * 2);

    assertThat(
            database()
                .count("pg_tables where tablename = '" + t() + "' or tablename like 'berth_new%'"))
        .isZero();
    assertThat(node().engine.database.loads().inUse()).isZero();
  }

  @Test
  default void largeNewTableTakesAnUpsertOrAReplace() {
    int rows = (int) ParallelWriter.ALONE * 2;
    String other = t() + "_replaced";

    node().load(t(), "mode=upsert&key=id", Csv.rows(1, rows) + "1,last\n");
    node().load(other, "mode=replace", Csv.rows(1, rows));

    assertThat(List.of(database().count(t()), database().count(other))).containsOnly((long) rows);
    assertThat(database().value("select note from " + t() + " where id = 1")).isEqualTo("last");
  }

  @Test
  default void largeNewTableWhoseLastRowWidensAColumnIsLoadedOnce() {
    int rows = (int) ParallelWriter.ALONE * 2;

    node().load(t(), "", Csv.rows(1, rows) + "x,last\n");

    assertThat(database().count(t())).isEqualTo(rows + 1);
  }

  /** Rows before the second connection, and in each connection's share. */
  @ParameterizedTest
  @ValueSource(longs = {-1, 1, 512, 513, 1025, 1600})
  default void rowThatEitherConnectionRefusesIsLocated(long offset) {
    long bad = ParallelWriter.ALONE + offset;
    database()
        .run(
            "create function %1$s() returns event_trigger language plpgsql as $$ begin execute format('alter table %%s add check (id <> %2$s)', (select object_identity from pg_event_trigger_ddl_commands() where object_type = 'table')); end $$"
                .formatted(t(), bad),
            "create event trigger %1$s on ddl_command_end when tag in ('CREATE TABLE') execute function %1$s()"
                .formatted(t()));
    try {
      assertThat(node().refusal(t(), "", Csv.rows(1, (int) ParallelWriter.ALONE + 3000)).line())
          .isEqualTo(bad + 1);
    } finally {
      database().run("drop event trigger " + t());
    }
  }
}
