package dev.berth.database.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.database.Pool;
import dev.berth.testing.Csv;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.Programs;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Roles and databases that differ from PostgreSQL's defaults. */
class PostgresSetupsTest {
  private static final AtomicInteger ROLES = new AtomicInteger();
  private static final String LIMITS =
      "select distinct setting from pg_settings where name ~ '^(statement|transaction|idle_.*session)_timeout$'";

  private final String role = "setup" + ROLES.incrementAndGet();

  @ParameterizedTest
  @ValueSource(strings = {"LATIN1", "WIN1252", "SQL_ASCII"})
  void recordKeepsCharactersThatTheDatabaseLacks(String encoding) {
    TestDatabase database = encodedAs(encoding);
    create(database, "create table t (id bigint, price bigint)");
    try (InProcessNode node = new InProcessNode(database)) {
      Load load =
          node.load(
              "t",
              "file_name=表😀.csv&rename=价格:price&new_columns=ignore&max_rejects=1",
              "id,价格,备注\n1,2,好\n2,三,好\n");
      Problem problem = node.refusal("t", "", "id\n三😀\n");

      Load stored = node.status(load.id());
      assertThat(stored.fileName()).isEqualTo("表😀.csv");
      assertThat(stored.columns()).isEqualTo(load.columns());
      assertThat(stored.columns().toString()).contains("价格");
      assertThat(stored.notes()).isEqualTo(load.notes());
      assertThat(node.status(problem.loadId()).error().detail()).contains("三😀");
    }
  }

  /** A column of a type that only the database reads makes the rows travel as text. */
  @ParameterizedTest
  @ValueSource(strings = {"bigint", "inet"})
  void valueThatTheDatabaseCannotHoldIsRefusedAtItsPlace(String otherType) {
    TestDatabase database = encodedAs("LATIN1");
    create(
        database,
        "create table t (id bigint primary key, a text, b text, other " + otherType + ")");
    try (InProcessNode node = new InProcessNode(database)) {
      for (String mode : List.of("append", "upsert")) {
        Problem problem =
            node.refusal("t", "mode=" + mode, "id,a,b,other\n1,\"ä\nö\",ü,\n2,ß,5 €,\n3,€,x,\n");

        assertThat(List.of(problem.status(), problem.line(), problem.column()))
            .containsExactly(422, 4L, "b");
        assertThat(problem.detail()).contains("encoding has no '€'");
      }
      node.load("t", "", "id,a,b,other\n1,ä,ü,\n");
      assertThat(database.value("select a || b from t")).isEqualTo("äü");
    }
  }

  @Test
  void nameThatTheDatabaseCannotHoldIsRefusedWithItsRemedy() {
    try (InProcessNode node = new InProcessNode(encodedAs("LATIN1"))) {
      assertThat(List.of(node.refusal("表", "", "id\n1\n"), node.refusal("t", "", "id,表\n1,2\n")))
          .allSatisfy(
              problem -> {
                assertThat(problem.code()).isEqualTo("BAD_REQUEST");
                assertThat(problem.detail()).contains("'表'", "rename");
              });
      assertThat(node.load("t", "rename=表:b", "id,表\n1,2\n").rowsLoaded()).isOne();
    }
  }

  /** Such a database counts bytes for characters. */
  @Test
  void previewCutsNoCharacterInTwoWithoutAnEncoding() {
    try (InProcessNode node = new InProcessNode(encodedAs("SQL_ASCII"))) {
      node.load("t", "", "id,note\n1,x" + "€".repeat(700_000) + "\n2,ä €\n3,\n");

      List<List<String>> rows = node.rows("t");
      assertThat(rows.get(0).get(1)).startsWith("x€€").endsWith("€…");
      assertThat(rows.subList(1, 3)).extracting(row -> row.get(1)).containsExactly("ä €", null);
    }
  }

  @Test
  void germanErrorKeepsItsLineAndColumn() {
    if (!Programs.run(List.of("locale", "-a")).contains("de_DE.utf8")) {
      Programs.skip("the locale de_DE.UTF-8 is not installed");
    }
    TestDatabase database = encodedAs("UTF8");
    database.run("alter role " + role + " set lc_messages = 'de_DE.UTF-8'");
    create(database, "create table t (id bigint primary key, address inet)");
    try (InProcessNode node = new InProcessNode(database)) {
      Problem value = node.refusal("t", "", "id,address\n1,::1\n2,nowhere\n");
      Problem key = node.refusal("t", "", "id\n1\n2\n1\n");

      assertThat(List.of(value.code(), value.line(), value.column()))
          .containsExactly("INVALID_VALUE", 3L, "address");
      assertThat(List.of(key.code(), key.line())).containsExactly("CONSTRAINT_VIOLATION", 4L);
    }
  }

  @Test
  void timeLimitsAreLiftedOnEveryConnection() {
    TestDatabase database = limited(Postgres.shared());
    try (InProcessNode node = new InProcessNode(database)) {
      assertThat(node.engine.database.pools())
          .allSatisfy(pool -> assertThat(limitsIn(pool)).containsExactly("0"));
      node.engine
          .database
          .presence()
          .check(
              session ->
                  assertThat(session.query(LIMITS, row -> row.getString(1))).containsExactly("0"));
    }
  }

  @Test
  void behindAPoolerTimeLimitsAreLiftedOnlyForALoadsTransaction() {
    try (Postgres server = Postgres.start18()) {
      TestDatabase database = limited(server);
      database.run("alter role " + role + " reset idle_session_timeout");
      create(
          database,
          "create table t (id bigint, note text, rested text default pg_sleep(2.5)::text)");
      try (InProcessNode node = new InProcessNode(database, Map.of("BERTH_DB_PRESENCE", "false"))) {
        assertThat(node.load("t", "", Csv.rows(1, 1)).rowsLoaded()).isOne();
        assertThat(limitsIn(node.engine.database.loads())).containsExactlyInAnyOrder("0", "2000");
      }
    }
  }

  private static List<String> limitsIn(Pool pool) {
    return pool.get(session -> session.query(LIMITS, row -> row.getString(1)));
  }

  private TestDatabase limited(Postgres server) {
    TestDatabase database = server.newDatabaseFor(role, "");
    database
        .column(LIMITS.replace("distinct setting", "name"))
        .forEach(limit -> database.run("alter role " + role + " set " + limit + " = '2s'"));
    return database;
  }

  private TestDatabase encodedAs(String encoding) {
    return Postgres.shared().newDatabaseFor(role, "template template0 encoding " + encoding);
  }

  private void create(TestDatabase database, String sql) {
    database.run("set role " + role, sql);
  }
}
