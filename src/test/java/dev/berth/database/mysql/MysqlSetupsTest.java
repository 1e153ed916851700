package dev.berth.database.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.testing.Csv;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Servers whose global settings differ from the defaults. Each test sets its own and resets them.
 */
class MysqlSetupsTest {
  private static MariaDb mariaDb;
  private static MariaDb mysql;

  @AfterAll
  static void stop() {
    for (MariaDb server : new MariaDb[] {mariaDb, mysql}) {
      if (server != null) {
        server.close();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void limitsOnResultsAndAnotherLanguageChangeNothing(boolean onMysql) {
    TestDatabase database = server(onMysql).newDatabase();
    database.run("create table t (id bigint primary key, note varchar(50), size enum('s', 'm'))");
    with(
        database,
        List.of(
            "sql_select_limit = 1",
            "max_join_size = 2",
            "sql_safe_updates = 1",
            "completion_type = 'CHAIN'",
            "lc_messages = 'de_DE'"),
        () -> {
          try (InProcessNode node = new InProcessNode(database)) {
            node.load("t", "", Csv.rows(1, 100));
            node.load("t", "mode=upsert", Csv.rows(91, 20));
            Problem problem = node.refusal("t", "", "id,size\n200,s\n201,xl\n");

            assertThat(node.rows("t")).hasSize(110).allMatch(row -> row.size() == 3);
            assertThat(List.of(problem.line(), problem.column())).containsExactly(3L, "size");
          }
        });
  }

  @Test
  void timeLimitsAreLiftedOnEveryConnection() {
    TestDatabase database = server(false).newDatabase();
    List<String> limits =
        List.of(
            "max_statement_time",
            "idle_transaction_timeout",
            "idle_readonly_transaction_timeout",
            "idle_write_transaction_timeout");
    String sum = "select @@" + String.join(" + @@", limits);
    with(
        database,
        limits.stream().map(limit -> limit + " = 60").toList(),
        () -> {
          try (InProcessNode node = new InProcessNode(database)) {
            assertThat(node.engine.database.pools())
                .allMatch(pool -> pool.get(session -> session.one(sum, row -> row.getInt(1) == 0)));
          }
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void serverThatDemandsPrimaryKeysGetsThemByTheKeyOption(boolean onMysql) {
    TestDatabase database = server(onMysql).newDatabase();
    with(
        database,
        List.of(onMysql ? "sql_require_primary_key = 1" : "innodb_force_primary_key = 1"),
        () -> {
          try (InProcessNode node = new InProcessNode(database)) {
            assertThat(node.refusal("t", "", Csv.rows(1, 2)).detail()).contains("option key");
            assertThat(node.load("t", "key=id", Csv.rows(1, 2)).rowsLoaded()).isEqualTo(2);
          }
        });
  }

  @Test
  void generatedInvisibleKeyStaysOutOfTheWay() {
    TestDatabase database = server(true).newDatabase();
    with(
        database,
        List.of("sql_generate_invisible_primary_key = 1", "sql_require_primary_key = 1"),
        () -> {
          try (InProcessNode node = new InProcessNode(database)) {
            node.load("t", "", "id,note\n9,old\n");
            node.load("t", "mode=replace", "id,note\n1,a\n2,b\n");
            node.load("t", "header=false", "3,c\n");
            node.load("t", "mode=upsert&key=id", "id,note\n2,changed\n4,d\n");
            node.load("t", "mode=delete&key=id", "id\n1\n");

            assertThat(database.column("select note from t order by id"))
                .containsExactly("changed", "c", "d");
            assertThat(node.refusal("t", "mode=upsert", "id,note\n2,x\n").detail()).contains("key");
            assertThat(node.refusal("u", "", "my_row_id,note\n1,a\n").detail())
                .contains("option key");
          }
        });
  }

  @Test
  void groupWithSeveralPrimariesIsRefused() {
    TestDatabase database = server(true).newDatabase();
    database.run(
        "install plugin group_replication soname 'group_replication.so'",
        "set global group_replication_group_name = '" + UUID.randomUUID() + "'");
    try {
      new InProcessNode(database).close();
      database.run("set global group_replication_single_primary_mode = off");

      assertThatThrownBy(() -> new InProcessNode(database)).hasMessageContaining("multi-primary");
    } finally {
      database.run("uninstall plugin group_replication");
    }
  }

  private static MariaDb server(boolean onMysql) {
    if (onMysql) {
      mysql = mysql != null ? mysql : MariaDb.startMysql84();
      return mysql;
    }
    mariaDb = mariaDb != null ? mariaDb : MariaDb.startMariaDb();
    return mariaDb;
  }

  private static void with(TestDatabase database, List<String> settings, Runnable test) {
    settings.forEach(setting -> database.run("set global " + setting));
    try {
      test.run();
    } finally {
      settings.forEach(
          setting -> database.run("set global " + setting.replaceFirst("=.*", "= default")));
    }
  }
}
