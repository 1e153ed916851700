package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** MySQL or MariaDB. */
abstract class OnMysql extends DistributionContract {
  @AutoClose MariaDb server;

  abstract MariaDb startServer();

  @Override
  TestDatabase startDatabase() {
    server = startServer();
    server.asRoot("alter user berth@'127.0.0.1' identified by '" + PASSWORD + "'");
    return server.newDatabase();
  }

  @Override
  String credentials() {
    return "user=berth&password=" + PASSWORD + "&allowPublicKeyRetrieval=true";
  }

  @Override
  public String triggerThatSetsSlug(String table) {
    return "create trigger slug before update on %s for each row set new.slug = lower(new.name)"
        .formatted(table);
  }

  @Override
  public long rowLockWaits() {
    return Long.parseLong(
        database.rows("show global status like 'Innodb_row_lock_current_waits'").get(0).get(1));
  }

  @Override
  public String waitingAlters() {
    return "information_schema.processlist where state like '%metadata lock'";
  }

  @Test
  void childInADatabaseThatTheUserCannotSeeIsGuarded() {
    createForBerth(
        "create table `seen-é` (id int primary key)",
        "insert into `seen-é` values (1)",
        "create database `un seen`",
        "create table `un seen`.`chïld` (id int, foreign key (id) references %s.`seen-é` (id) on delete cascade)"
            .formatted(database.value("select database()")),
        "insert into `un seen`.`chïld` values (1)");
    String target = "seen-%C3%A9?mode=";

    assertThat(conflict(target + "replace", "id\n1\n")).contains("un seen.chïld", "SELECT");
    assertThat(conflict(target + "delete", "id\n1\n")).contains("un seen.chïld");
    assertThat(loaded(target + "delete", "id\n2\n").rowsLoaded()).isZero();
    assertThat(database.count("`un seen`.`chïld`")).isOne();

    assertThat(loaded(target + "replace&cascade=true", "id\n1\n").notes())
        .anyMatch(note -> note.contains("un seen.chïld"));
  }

  @Test
  void nullingATablesOwnReferencesChangesNoChild() {
    createForBerth(
        "create table chain (id int primary key, p int unique, foreign key (p) references chain (id))",
        "create table chain_child (p int, foreign key (p) references chain (p) on update cascade)",
        "insert into chain values (1, null), (2, 1)",
        "insert into chain_child values (1)");

    assertThat(conflict("chain?mode=replace", "id,p\n5,\n")).contains("chain_child");
  }

  @Test
  void changeOfCaseCascadesToo() {
    createForBerth(
        "create table cased (id int primary key, code varchar(9) unique)",
        "create table cased_child (code varchar(9), foreign key (code) references cased (code) on update cascade)",
        "insert into cased values (1, 'a')",
        "insert into cased_child values ('a')");

    assertThat(conflict("cased?mode=upsert", "id,code\n1,A\n")).contains("cased_child");
  }
}
