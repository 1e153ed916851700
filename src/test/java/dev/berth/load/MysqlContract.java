package dev.berth.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.table.Kind;
import dev.berth.testing.Csv;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What else a load does on MariaDB and MySQL, by either way of writing. */
abstract class MysqlContract extends CompatibilityTest {
  protected abstract MariaDb server();

  @Override
  protected TestDatabase newDatabase() {
    return server().newDatabase();
  }

  @Override
  public String identityColumn() {
    return "id bigint auto_increment primary key";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          tinyint(1)                        | true                        | 2
          tinyint unsigned                  | 255                         | -1
          mediumint                         | -8388608                    | 8388608
          int(5) zerofill                   | 42                          | 4294967296
          bigint unsigned                   | 18446744073709551615        | 18446744073709551616
          bit(1)                            | false                       | 2
          bit(10)                           | 1023                        | 1024
          bit(64)                           | 18446744073709551615        | -1
          bit(64)                           | 49                          | 18446744073709551616
          year                              | 2155                        | 70
          decimal(5,2) unsigned             | 0.05                        | -0.05
          float                             | 3.4028235E38                | NaN
          float                             | 1.6777215E7                 | Infinity
          double                            | 0.1                         | -Infinity
          decimal(5,2)                      | 1.25                        | NaN
          date                              | 9999-12-31                  | infinity
          date                              | 0001-01-01                  | 0044-03-15 BC
          datetime                          | 9999-12-31T23:59:59         | 12020-01-01 00:00:00
          time                              | 23:59:59                    | 24:00:00
          double(6,2)                       | 1.25                        | 1.255
          time(1)                           | 23:59:59.9                  | 10:00:00.25
          datetime                          | 0001-01-01T00:00:00         | 2027-01-01T00:00:00.5
          timestamp(3) null                 | 2038-01-19T03:14:07.999Z    | 1969-12-31T23:59:59Z
          char(3)                           | ~ a~                        | ~a ~
          varchar(3)                        | ~a  ~                       | ~abc ~
          varchar(3) character set latin1   | é€                          | 品
          varchar(3) character set utf8mb3  | 品                          | 👍
          varchar(4)                        | NULL                        | 👍👍👍👍👍
          binary(2)                         | \\x5c00                     | \\x5c
          enum('a','it''s','1')             | it's                        | A
          enum('a','b')                     | b                           | 2
          set('a','b')                      | a,b                         | 3
          json                              | [1]                         | [1
          point                             | POINT(1 2)                  | here
          """)
  void valueIsStoredExactlyOrRefused(String type, String held, String changed) {
    database.run("create table " + t + " (id bigint primary key, v " + type + ")");
    String file = "id,v\n1,\"" + held + "\"\n2,\n";

    for (String mode : List.of("mode=append", "mode=upsert")) {
      Problem problem = node.refusal(t, mode, file + "3,\"" + changed + "\"\n");
      assertThat(problem.code()).as(problem.detail()).isEqualTo("INVALID_VALUE");
      assertThat(database.count(t)).isZero();
    }
    for (String mode : List.of("mode=append", "mode=upsert")) {
      node.load(t, mode, file);
      assertThat(node.rows(t)).containsExactly(List.of("1", held), Arrays.asList("2", null));
    }
  }

  @Test
  void warningFarIntoAFileNamesItsLineAndColumn() {
    database.run("create table " + t + " (id bigint, note tinytext character set latin1)");

    Problem problem = node.refusal(t, "", Csv.rows(1, 30_000) + "0,品\n1,a\n");

    assertThat(problem.line()).isEqualTo(30_002);
    assertThat(problem.column()).isEqualTo("note");
    assertThat(database.count(t)).isZero();
  }

  @Test
  void textIsLimitedInBytes() {
    database.run("create table " + t + " (note tinytext character set utf8mb4)");

    assertThat(node.load(t, "", "note\n" + "品".repeat(85)).rowsLoaded()).isOne();
    assertThat(node.refusal(t, "", "note\n" + "品".repeat(86)).line()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, PRIMARY", "2, 9, _parent", "13, 1, unlucky"})
  void rowThatTheServerWouldSkipFailsTheLoad(int id, int parent, String named) {
    database.run(
        "create table %1$s (id int primary key, p int, constraint %1$s_parent foreign key (p) references %1$s (id))"
            .formatted(t));
    server()
        .asRoot(
            """
            create trigger %1$s.%2$s before insert on %1$s.%2$s for each row
            if new.id = 13 then signal sqlstate '45000' set message_text = 'unlucky'; end if"""
                .formatted(node.engine.tables.defaultSchema(), t));

    Problem problem = node.refusal(t, "", "id,p\n1,\n" + id + "," + parent + "\n3,1\n");

    assertThat(problem.code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(problem.detail()).contains(named);
    assertThat(problem.line()).isIn(3L, null);
    assertThat(database.count(t)).isZero();
  }

  @Test
  void timestampIsTheSameInstantUnderAnyZone() {
    database.run("create table " + t + " (at timestamp null)");

    node.load(t, "", "at\n1970-01-02T02:00:00+02:00\n");

    assertThat(database.value("select unix_timestamp(at) from " + t)).isEqualTo("86400");
  }

  @Test
  void zeroIsAnIdLikeAnyOther() {
    database.run("create table " + t + " (id bigint unsigned auto_increment primary key)");

    node.load(t, "", "id\n0\n");

    assertThat(database.value("select id from " + t)).isEqualTo("0");
  }

  @Test
  void dryRunWithItsOwnIdsLeavesTheCounter() {
    database.run("create table " + t + " (" + identityColumn() + ", n int) auto_increment = 50");

    node.load(t, "dry_run=true", "id,n\n900,1\n");
    node.load(t, "", "n\n1\n");

    assertThat(database.value("select id from " + t)).isEqualTo("50");
  }

  @Test
  void tableWithoutTransactionsIsRefused() {
    database.run("create table " + t + " (id bigint) engine = MyISAM");

    Problem problem = node.refusal(t, "", "id\n1\n");

    assertThat(problem.code()).isEqualTo("CONFLICT");
    assertThat(problem.detail()).contains("MyISAM", "InnoDB");
    assertThat(database.count(t)).isZero();
  }

  @Test
  void newColumnsDescribeBackAsTheirKinds() {
    List<Kind> kinds = Stream.of(Kind.values()).filter(kind -> kind != Kind.OTHER).toList();
    String header = kinds.stream().map(kind -> "a_" + kind).collect(joining(","));
    String types = kinds.stream().map(kind -> "a_" + kind + ":" + kind).collect(joining(","));

    node.load(t, "allow_empty=true&types=" + types, header + "\n");
    node.load(t + "_key", "allow_empty=true&key=" + header + "&types=" + types, header + "\n");

    for (String table : List.of(t, t + "_key")) {
      assertThat(node.describe(table).orElseThrow().columns())
          .extracting(column -> column.type().kind())
          .isEqualTo(kinds);
    }
  }

  @Test
  void jsonKeepsEveryDigitOrIsRefused() {
    String number = "[0.12345678901234567890123]";
    database.run("create table " + t + "_own (v json)");

    node.load(t, "types=v:json", "v\n\"" + number + "\"\n");

    assertThat(node.rows(t)).containsExactly(List.of(number));
    if (MariaDb.isMysql()) {
      assertThat(node.refusal(t + "_own", "", "v\n\"" + number + "\"\n").line()).isEqualTo(2);
    }
  }

  @Test
  void longKeysThatDifferAtTheirEndStayApart() {
    String start = "👍".repeat(767);
    String file = "k,n\n%1$sa,1\n%1$sb,2\n%1$sa,3\n".formatted(start);

    node.load(t, "mode=upsert&key=k", file);

    assertThat(database.column("select n from " + t + " order by n")).containsExactly("2", "3");
  }

  @Test
  void upsertMatchesOnSeveralUnindexedTextColumns() {
    node.load(t, "", "a,b,n\nx,y,1\nx,Y,2\n");

    node.load(t, "mode=upsert&key=a,b", "a,b,n\nx,Y,3\nx,z,4\nx,z,5\n");
    node.load(t, "mode=delete&key=a,b", "a,b\nx,y\n");

    assertThat(database.column("select n from " + t + " order by n")).containsExactly("3", "5");
  }

  @Test
  void thousandTextColumnsLoad() {
    if (MariaDb.isMysql()) {
      server().asRoot("grant session_variables_admin on *.* to berth@'127.0.0.1'");
    }
    String header = IntStream.range(0, 1000).mapToObj(i -> "c" + i).collect(joining(","));
    String file = header + "\n" + header + "\n";

    // A node of its own, because a global right reaches only new connections.
    try (InProcessNode granted = new InProcessNode(database)) {
      granted.load(t, "header=true&key=c0", file);
      granted.load(t, "header=true&mode=upsert", file);
    }

    assertThat(database.column("select c999 from " + t)).containsExactly("c999");
  }

  @Test
  void wideningKeepsAllButTheType() {
    database.run(
        """
        create table %s (id int, n int not null default 7 comment 'it''s, DEFAULT ''x''',
          code varchar(2) character set latin1 not null default 'ab',
          at timestamp not null default current_timestamp comment 'when')"""
            .formatted(t));

    node.load(t, "widen=true", "id,n,code,at\n1,1.5,long,2100-01-01T00:00:00Z\n");
    node.load(t, "", "id\n2\n");

    assertThat(node.rows(t).get(0)).containsExactly("1", "1.5", "long", "2100-01-01T00:00:00Z");
    assertThat(node.rows(t).get(1)).startsWith("2", "7", "ab");
    assertThat(
            database.rows(
                "select is_nullable, column_comment, character_set_name from information_schema.columns"
                    + " where table_schema = database() and table_name = '%s' and column_name in ('n', 'code') order by ordinal_position"
                        .formatted(t)))
        .satisfiesExactly(
            n -> assertThat(n).startsWith("NO", "it's, DEFAULT 'x'"),
            code -> assertThat(code).startsWith("NO").endsWith("latin1"));
  }

  @Test
  void columnIsNotWidenedAtTheCostOfItsValues() {
    database.run("create table " + t + " (v float)", "insert into " + t + " values (16777215)");

    assertThat(node.refusal(t, "widen=text", "v\nword\n").code()).isEqualTo("CONFLICT");
    assertThat(node.rows(t)).containsExactly(List.of("1.6777215E7"));
  }

  @Test
  void replaceEmptiesATableThatRefersToItself() {
    database.run(
        "create table %1$s (id int primary key, p int, foreign key (p) references %1$s (id))"
            .formatted(t),
        "insert into " + t + " values (1, null), (2, 1), (3, 2)");

    node.load(t, "mode=replace", "id,p\n4,\n5,4\n");

    assertThat(node.rows(t)).containsExactly(Arrays.asList("4", null), List.of("5", "4"));
  }

  @Test
  void oddColumnNamesStayNames() {
    database.run("create table " + t + " (`a``?\\` bigint primary key, `{fn b}'%s` bit(8))");

    node.load(t, "", "a`?\\,{fn b}'%s\n1,2\n");
    node.load(t, "mode=upsert", "a`?\\,{fn b}'%s\n1,3\n");

    assertThat(node.rows(t)).containsExactly(List.of("1", "3"));
  }

  @Test
  void tableIsCreatedAndMergedInAnotherSchema() {
    TestDatabase other = server().newDatabase();
    String schema = other.value("select database()");

    try (InProcessNode wider = new InProcessNode(database, Map.of("BERTH_SCHEMAS", schema))) {
      wider.load(schema + "." + t, "mode=upsert&key=id", "id\n1\n1\n2\n");
      wider.load(schema + "." + t, "mode=delete", "id\n1\n");
    }

    assertThat(other.column("select id from " + t)).containsExactly("2");
  }
}
