package dev.berth.load;

import static dev.berth.testing.Waits.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.input.RandomTable;
import dev.berth.input.SampleFiles;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** With tables as they really are on PostgreSQL. */
class PostgresCompatibilityTest extends CompatibilityTest implements ParallelFillContract {
  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }

  @Test
  void batchDefersTheKeyThatCanWaitInACycle() {
    database.run(
        """
        create table Ta (id int primary key, z int not null);
        create table Tz (id int primary key, a int not null references Ta deferrable);
        alter table Ta add foreign key (z) references Tz"""
            .replace("T", t));
    Batches batches = new Batches(node, t);

    for (int round = 0; round < 2; round++) {
      batches.send("mode=replace", "Ta", "id,z\n1,2\n", "Tz", "id,a\n2,1\n");
    }
    Problem problem = batches.refusal("", "Ta", "id,z\n3,4\n", "Tz", "id,a\n4,9\n");

    assertThat(List.of(problem.code(), problem.table()))
        .containsExactly("CONSTRAINT_VIOLATION", t + "z");
    assertThat(database.count(t + "a")).isOne();
  }

  @Test
  void batchOrdersPartitionsByTheKeysOfTheirTables() {
    database.run(
        """
        create table Tp (id int primary key) partition by range (id);
        create table Tz partition of Tp default;
        create table Tc (id int references Tp) partition by range (id);
        create table Ta partition of Tc default"""
            .replace("T", t));

    new Batches(node, t).send("", "Ta", "id\n1\n", "Tz", "id\n1\n");

    assertThat(database.count(t + "c")).isOne();
  }

  @Test
  void binaryFormStoresWhatTheTextWould() throws Exception {
    for (int seed = 0; seed < 30; seed++) {
      RandomTable sample = RandomTable.of(seed, 200);
      String columns =
          sample.headings().stream()
              .map(
                  heading ->
                      heading.name()
                          + " "
                          + node.engine
                              .database
                              .dialect()
                              .newColumns()
                              .typeOf(heading.kind())
                              .sql())
              .collect(joining(", "));
      assertStoresAsCopyDoes(
          columns, new String(sample.as(SampleFiles.Type.CSV, Programs.scratch("sample")), UTF_8));
    }
  }

  @Test
  void numericOfEveryLengthAndScaleStoresWhatTheTextWould() throws Exception {
    Random random = new Random(1);
    String values =
        Stream.generate(
                () ->
                    new BigDecimal(new BigInteger(random.nextInt(75), random), random.nextInt(22)))
            .map(value -> (random.nextBoolean() ? value : value.negate()).toPlainString())
            .limit(30_000)
            .collect(joining("\n"));

    assertStoresAsCopyDoes(
        "n numeric", "n\n999999999999999999\n0.000000000000000001\n" + values + "\n");
  }

  @Test
  void narrowAndUntunedTypesStoreWhatTheTextWould() throws Exception {
    database.run(
        "create domain " + t + "_doc as jsonb", "create domain " + t + "_code as varchar(3)");
    String columns =
        "a smallint, b char(4), c json, d numeric(5,-2), e timestamp(0), f " + t + "_code";
    String row = "-32768,ab,\"{\"\"a\"\":  1}\",1200,1999-12-31 23:59:59,xyz";

    assertStoresAsCopyDoes(columns, "a,b,c,d,e,f\n" + row + "\n");
    assertStoresAsCopyDoes(
        columns + ", g interval, h int[], i " + t + "_doc, j bytea, k timestamptz, l real, m text",
        "a,b,c,d,e,f,g,h,i,j,k,l,m\n"
            + row
            + ",1 day,\"{1,2}\",[1],\\x00ff,2027-01-31T10:00:00+02:00,NaN,\"\\N\t\r\n\"\n");
  }

  @Test
  void valueThatOnlyTheDatabaseCanReadIsLocated() {
    database.run("create table " + t + " (note text, host inet)");

    Problem problem = node.refusal(t, "", "note,host\n\"a\nb\",192.0.2.1\nc,nowhere\n");

    assertThat(List.of(problem.code(), problem.line(), problem.column()))
        .containsExactly("INVALID_VALUE", 4L, "host");
  }

  @Test
  void partitionsTriggersAndGeneratedColumnsWork() {
    database.run(
        "create table "
            + t
            + " (id int primary key, n serial, twice int generated always as (id * 2) stored, note text) partition by range (id)",
        "create table " + t + "_low partition of " + t + " for values from (0) to (10)",
        "create table " + t + "_high partition of " + t + " for values from (10) to (20)",
        "create function "
            + t
            + "() returns trigger language plpgsql as $$ begin new.note = upper(new.note); return new; end $$",
        "create trigger shout before insert or update on "
            + t
            + " for each row execute function "
            + t
            + "()");

    node.load(t, "", "id,n,note\n1,70,a\n11,5,b\n");
    node.load(t, "mode=upsert", "id,note\n11,c\n12,d\n");

    assertThat(node.rows(t))
        .containsExactly(
            List.of("1", "70", "2", "A"),
            List.of("11", "5", "22", "C"),
            List.of("12", "71", "24", "D"));
    assertThat(node.refusal(t, "", "id\n2\n25\n").line()).isEqualTo(3);
  }

  @Test
  void upsertTakesAFileWithAColumnThatIsAlwaysAnIdentity() {
    database.run(
        "create table "
            + t
            + " (id int generated always as identity, code text primary key, n int)");
    node.load(t, "", "id,code,n\n7,a,1\n");

    node.load(t, "mode=upsert", "id,code,n\n7,a,2\n8,b,3\n");

    assertThat(node.rows(t)).containsExactly(List.of("7", "a", "2"), List.of("8", "b", "3"));
    assertThat(node.refusal(t, "mode=upsert", "id,code,n\n9,a,2\n").detail()).contains("id");
  }

  @Test
  void refusalDoesNotShowColumnsThatTheFileLacks() {
    database.run(
        "create table " + t + " (id int primary key, n int check (n > 0), secret text)",
        "insert into " + t + " values (1, 1, 'hush')");

    assertThat(node.refusal(t, "mode=upsert", "id,n\n1,0\n").detail())
        .contains("n_check")
        .doesNotContain("hush");
  }

  @Test
  void groupedAppendsShareATransactionAndEachCountsItsOwnRows() throws Exception {
    database.run(
        "create table " + t + " (id int)",
        "create function "
            + t
            + "() returns trigger language plpgsql as $$ begin return case when new.id > 0 then new end; end $$",
        "create trigger positive before insert on "
            + t
            + " for each row execute function "
            + t
            + "()");

    assertThat(queueTogether("id\n1\n", "id\n2\n3\n", "id\n4\n")).containsExactly(1L, 2L, 1L);
    assertThat(database.value("select count(distinct xmin::text) from " + t + " where id > 1"))
        .isEqualTo("1");
    assertThat(queueTogether("id\n5\n", "id\n-6\n7\n", "id\n8\n9\n")).containsExactly(1L, 1L, 2L);
  }

  @Test
  void deferredConstraintFailsTheLoadAndADryRun() {
    database.run(
        "create table "
            + t
            + " (id int primary key, parent int constraint "
            + t
            + "_up references "
            + t
            + " deferrable initially deferred)");

    assertThat(node.refusal(t, "dry_run=true", "id,parent\n1,2\n").detail()).contains(t + "_up");
    assertThat(node.refusal(t, "", "id,parent\n1,2\n").code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(node.load(t, "", "id,parent\n1,2\n2,1\n").rowsLoaded()).isEqualTo(2);
  }

  @Test
  void readersSeeTheOldRowsUntilAReplaceCommits() throws Exception {
    database.run("create table " + t + " (id int primary key)", "insert into " + t + " values (1)");
    try (Connection blocker = database.hold("insert into " + t + " values (3)")) {
      CompletableFuture<Load> replace = node.loadMeanwhile(t, "mode=replace", "id\n2\n3\n", null);
      until(
          () ->
              database.count(
                      "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                  == 1);

      assertThat(node.rows(t)).containsExactly(List.of("1"));

      blocker.rollback();
      assertThat(replace.join().rowsLoaded()).isEqualTo(2);
    }
  }

  @Test
  void alterMadeElsewhereIsNoticed() {
    node.load(t, "", "id,n\n1,1\n");
    node.load(t, "", "id,n\n2,2\n");

    database.run("alter table " + t + " alter column n type double precision");
    node.load(t, "", "id,n\n3,3\n");

    assertThat(database.value("select sum(n) from " + t)).isEqualTo("6");
  }

  @Test
  void everyChangeOfADefinitionIsNoticed() {
    database.run(
        "create domain " + t + "_d as int",
        "create table " + t + " (id int, n " + t + "_d not null)");
    assertThat(node.refusal(t, "", "id\n1\n").code()).isEqualTo("SCHEMA_MISMATCH");

    database.run("alter domain " + t + "_d set default 7");
    node.load(t, "", "id\n1\n");
    assertThat(node.refusal(t, "mode=upsert", "id,n\n1,2\n").code()).isEqualTo("BAD_REQUEST");

    database.run("alter table " + t + " add primary key (id)");
    node.load(t, "mode=upsert", "id,n\n1,2\n");
    database.run("alter table " + t + " drop constraint " + t + "_pkey");
    assertThat(node.refusal(t, "mode=upsert", "id,n\n1,2\n").code()).isEqualTo("BAD_REQUEST");

    database.run("alter table " + t + " rename n to m");
    node.load(t, "", "id,m\n2,3\n");
    assertThat(node.rows(t)).containsExactly(List.of("1", "2"), List.of("2", "3"));

    database.run("drop table " + t, "create table " + t + " (id text, m date)");
    node.load(t, "", "id,m\n007,2027-01-31\n");
    assertThat(node.rows(t)).containsExactly(List.of("007", "2027-01-31"));
  }

  @Test
  void tableNamedLikeSqlIsLockedAndLoaded() {
    String name = t + "?;'{x}\"";
    node.load(name, "", "id\n1\n");
    node.load(name, "", "id\n2\n");

    assertThat(node.rows(name)).containsExactly(List.of("1"), List.of("2"));
  }

  /** Queues all files but the first behind it, and returns the rows that each loaded. */
  private List<Long> queueTogether(String... files) throws Exception {
    List<CompletableFuture<Load>> loads = new ArrayList<>();
    try (Connection lock = database.hold("lock table " + t)) {
      for (String file : files) {
        loads.add(node.loadMeanwhile(t, "lock_wait=60", file, null));
        until(() -> database.count("berth_load where finished_at is null") == loads.size());
      }
    }
    return loads.stream().map(load -> load.join().rowsLoaded()).toList();
  }

  private void assertStoresAsCopyDoes(String columns, String csv) throws Exception {
    String ours = freshName();
    String theirs = freshName();
    database.run(
        "create table " + ours + " (" + columns + ")",
        "create table " + theirs + " (" + columns + ")");
    try (Connection connection = database.connect()) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("copy " + theirs + " from stdin (format csv, header)", new StringReader(csv));
    }

    node.load(ours, "", csv);

    assertThat(database.column("select t::text from " + ours + " t order by 1"))
        .isNotEmpty()
        .isEqualTo(database.column("select t::text from " + theirs + " t order by 1"));
  }
}
