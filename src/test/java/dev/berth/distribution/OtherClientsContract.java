package dev.berth.distribution;

import static dev.berth.testing.Waits.until;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.wire.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads beside an application that reads and writes the same table. */
interface OtherClientsContract extends RealNode {
  String THREE_ROWS = "id,v\n1,file\n2,file\n3,file\n";

  /** The query for an ALTER that waits for its table. */
  String waitingAlters();

  @ParameterizedTest
  @CsvSource({"during1, primary key", "during2, ''"})
  default void keyInsertedDuringTheUpdateGetsTheFilesValue(String table, String index)
      throws SQLException {
    createForBerth(
        "create table " + table + " (id int " + index + ", v varchar(9), n int default 0)",
        "insert into " + table + " (id, v) values (3, 'old')");

    try (Connection other = database().hold("update " + table + " set n = 1");
        Statement statement = other.createStatement()) {
      CompletableFuture<Api.Answer> load = blocked(table + "?mode=upsert&key=id", THREE_ROWS);
      statement.execute("insert into " + table + " values (1, 'other', 1)");
      other.commit();
      assertThat(load.join().load().rowsLoaded()).isEqualTo(3);
    }
    assertThat(contents(table)).containsExactly("1:file:1", "2:file:0", "3:file:1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          beside1 | insert into beside1 values (2, 'other', 1) | 1:file:0 2:file:1 3:file:0
          beside2 | delete from beside2                        | 1:file:0 2:file:0 3:file:0
          beside3 | update beside3 set id = 4                  | 1:file:0 2:file:0 3:file:0 4:old:0
          """)
  default void upsertWaitsForAnOpenWriteAndThenAppliesEveryRow(
      String table, String write, String rows) throws SQLException {
    createForBerth(
        "create table " + table + " (id int primary key, v varchar(9), n int default 0)",
        "insert into " + table + " (id, v) values (1, 'old')");

    try (Connection other = database().hold(write)) {
      CompletableFuture<Api.Answer> load = blocked(table + "?mode=upsert", THREE_ROWS);
      other.commit();
      assertThat(load.join().load().rowsLoaded()).isEqualTo(3);
    }
    assertThat(contents(table)).containsExactly(rows.split(" ", -1));
  }

  @Test
  default void upsertFinishesBesideAClientThatKeepsInsertingItsKeys() throws SQLException {
    int keys = 20_000;
    createForBerth("create table hot (id int primary key, v varchar(9))");
    String file =
        IntStream.range(0, keys).mapToObj(id -> id + ",file\n").collect(joining("", "id,v\n", ""));
    String insert =
        database().kind().equals("mysql")
            ? "insert ignore into hot values (%s, 'other')"
            : "insert into hot values (%s, 'other') on conflict do nothing";

    CompletableFuture<Api.Answer> load = api().postMeanwhile("hot?mode=upsert", file);
    try (Connection other = database().connect();
        Statement statement = other.createStatement()) {
      for (int id = keys - 1; id >= 0 && !load.isDone(); id--) {
        statement.execute(insert.formatted(id));
      }
    }

    assertThat(load.join().load().rowsLoaded()).isEqualTo(keys);
    assertThat(database().count("hot where v = 'file'")).isEqualTo(keys);
  }

  @Test
  default void loadsThatWaitForLocksLeaveThePoolToOthersAndThenFinish() throws SQLException {
    int pool = 8;
    String[] inserts = new String[pool];
    for (int i = 0; i < pool; i++) {
      createForBerth("create table held" + i + " (id int primary key, v varchar(9))");
      inserts[i] = "insert into held" + i + " values (2, 'other')";
    }

    List<CompletableFuture<Api.Answer>> waiting;
    try (Connection other = database().hold(inserts)) {
      waiting =
          IntStream.range(0, pool)
              .mapToObj(i -> api().postMeanwhile("held" + i, THREE_ROWS))
              .toList();
      until(() -> rowLockWaits() == pool);

      assertThat(loaded("unrelated", THREE_ROWS).rowsLoaded()).isEqualTo(3);
      assertThat(waiting).noneMatch(CompletableFuture::isDone);
      other.rollback();
    }

    for (int i = 0; i < pool; i++) {
      assertThat(waiting.get(i).join().load().rowsLoaded()).isEqualTo(3);
      assertThat(database().count("held" + i)).isEqualTo(3);
    }
  }

  @Test
  default void collisionOnAnotherIndexIsStillTheFilesFault() {
    createForBerth(
        "create table mails (id int primary key, mail varchar(9), constraint one_mail unique (mail))",
        "insert into mails values (1, 'a')");

    assertThat(api().post("mails?mode=upsert", "id,mail\n2,a\n").problem())
        .satisfies(problem -> assertThat(problem.code()).isEqualTo("CONSTRAINT_VIOLATION"))
        .satisfies(problem -> assertThat(problem.detail()).contains("one_mail"));
    assertThat(contents("mails")).containsExactly("1:a");
  }

  @Test
  default void deleteAccountsForEveryKey() {
    createForBerth("create table going (k int)", "insert into going values (1), (1), (2)");

    Load load = loaded("going?mode=delete&key=k", "k\n1\n1\n7\n8\n");

    assertThat(load.rowsLoaded()).isEqualTo(2);
    assertThat(load.notes())
        .containsExactly(
            "1 of the rows gave way to a later row with the same key.",
            "2 of the keys matched no row.");
  }

  @ParameterizedTest
  @CsvSource({"alter1, new_columns=add, 'id,more', '2,x'", "alter2, widen=true, id, 5000000000"})
  default void readersPassAnAlterThatWaitsBehindAnIdleTransaction(
      String table, String option, String header, String row) throws SQLException {
    createForBerth("create table " + table + " (id int)", "insert into " + table + " values (1)");

    CompletableFuture<Api.Answer> load;
    try (Connection idle = database().hold("select * from " + table)) {
      load = api().postMeanwhile(table + "?" + option, header + "\n" + row + "\n");
      until(() -> database().count(waitingAlters()) > 0);
      // This read queues behind the ALTER, and would wait as long as that does.
      assertThat(CompletableFuture.supplyAsync(() -> database().count(table)))
          .succeedsWithin(DistributionContract.PATIENCE)
          .isEqualTo(1L);
      assertThat(load).isNotDone();
    }
    assertThat(load.join().load().rowsLoaded()).isOne();
  }

  @Test
  default void readersSeeTheTableWhileTheRowsOfANewColumnAreWritten() throws SQLException {
    createForBerth(
        "create table gate (id int primary key)",
        "insert into gate values (1)",
        "create table gated (id int, foreign key (id) references gate (id))");

    try (Connection other = database().hold("select * from gate for update")) {
      CompletableFuture<Api.Answer> load = blocked("gated?new_columns=add", "id,more\n1,x\n");
      assertThat(CompletableFuture.supplyAsync(() -> database().count("gated where more is null")))
          .succeedsWithin(DistributionContract.PATIENCE)
          .isEqualTo(0L);
      other.rollback();
      assertThat(load.join().load().rowsLoaded()).isOne();
    }
  }
}
