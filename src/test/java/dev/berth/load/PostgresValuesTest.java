package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** PostgreSQL's own types store what the file says, or the load is refused. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresValuesTest {
  private static final String CSV = "format csv, header";

  private TestDatabase database;
  private InProcessNode node;
  private int tables;

  @BeforeAll
  void startNode() {
    database = Postgres.shared().newDatabase();
    database.run(
        "create extension citext",
        "create extension hstore",
        "create extension ltree",
        "create domain words as tsvector",
        "create type grade as enum ('', 'a')",
        "create domain price as numeric(5,2)",
        "create domain prices as numeric(5,2)[]",
        "create domain tags as text[]",
        "create domain docs as jsonb[]",
        "create domain mail as citext",
        "create domain cash as money",
        "create type price_range as range (subtype = price)",
        "create type sale as (note text, gone int, price price, at timestamptz)",
        "alter type sale drop attribute gone");
    node = new InProcessNode(database);
  }

  @AfterAll
  void stopNode() {
    node.close();
  }

  private String tableOf(String type) {
    String table = "t" + ++tables;
    database.run("create table " + table + " (id int, v " + type + ")");
    return table;
  }

  private static String file(String value) {
    return "id,v\n1,\"" + value.replace("\"", "\"\"") + "\"\n";
  }

  /** Compares with what the database makes of an exact literal. */
  private void assertStores(String type, String options, String value, String exact) {
    String table = tableOf(type);
    node.load(table, options, file(value));
    assertThat(database.value("select v::text from " + table))
        .isEqualTo(database.value("select $v$" + exact + "$v$::" + type + "::text"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          money             | 1.239                          | 1.24
          money             | -$1,001.235                    | -1001.24
          cash              | 1.239                          | 1.24
          money[]           | [1.239, -2]                    | {1.24,-2}
          numeric(5,2)[]    | {{1.239,NULL},{NaN,2}}         | {{1.24,NULL},{NaN,2}}
          numeric(5,2)[]    | [0:0]={1.239}                  | [0:0]={1.24}
          price[]           | [1.239]                        | {1.24}
          prices            | ["1.239"]                      | {1.24}
          price_range       | [1.239,)                       | [1.24,)
          price_multirange  | {[1.239,2), empty}             | {[1.24,2)}
          sale              | ( a,1.239,)                    | (" a",1.24,)
          sale[]            | {"(a,1.239,)"}                 | {"(a,1.24,)"}
          timestamp(0)[]    | {2027-01-31 10:00:00.5}        | {2027-01-31 10:00:01}
          tsrange           | [2027-01-31 10:00:00.0000015,) | [2027-01-31 10:00:00.000002,)
          timestamp(0)[]    | {0044-03-15 10:00:00.7 BC}     | {0044-03-15 10:00:01 BC}
          timestamptz(0)[]  | {2020-01-01 00:00:00.7 CET}    | {2019-12-31 23:00:01Z}
          time(1)[]         | {10:00:00.25}                  | {10:00:00.3}
          timetz(0)         | 10:00:00.5+02                  | 10:00:01+02
          interval          | 0.0000015 seconds              | 0.000002 seconds
          interval(0)       | 1 day -00:00:02.5              | 1 day -00:00:03
          interval(0)       | 1500 ms ago                    | -2 seconds
          interval(1)[]     | {PT1M0.25S}                    | {00:01:00.3}
          interval minute   | 1:29:30                        | 90 minutes
          interval day      | 1 mon 36 hours                 | 1 mon 2 days
          interval month    | P1Y20D                         | 13 months
          interval year     | 1-6                            | 2 years
          """)
  void roundsOnlyOnRequest(String type, String value, String rounded) {
    Problem problem = node.refusal(tableOf(type), "", file(value));

    assertThat(List.of(problem.code(), problem.line(), problem.column()))
        .containsExactly("INVALID_VALUE", 2L, "v");
    assertThat(problem.detail()).contains("round=true");
    assertStores(type, "round=v", value, rounded);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamptz[]  | {2027-01-31 10:00,2027-07-31 10:00} | {2027-01-31 09:00Z,2027-07-31 08:00Z}
          timestamptz[]  | ["2027-01-31T10:00-05:00", null]    | {2027-01-31 15:00Z,NULL}
          timestamptz[]  | {2027-01-31 10:00 Asia/Tokyo}       | {2027-01-31 01:00Z}
          timestamp[]    | {12020-01-01 00:00:00+02}           | {12019-12-31 23:00}
          timestamp[]    | {2027-01-31 10:00Z}                 | {2027-01-31 11:00}
          tstzrange      | ["2027-01-31 10:00",infinity)       | [2027-01-31 09:00Z,infinity)
          tstzrange[]    | {"[2027-01-31,)"}                   | {"[2027-01-30 23:00Z,)"}
          tstzmultirange | {(,2027-01-31 10:00]}               | {(,2027-01-31 09:00Z]}
          sale           | (,,2027-01-31 10:00)                | (,,2027-01-31 09:00Z)
          """)
  void timezoneAppliesWithinAValue(String type, String value, String stored) {
    assertStores(type, "timezone=Europe/Berlin", value, stored);
  }

  @Test
  void timeTakesTheOffsetOfAZoneThatHasOnlyOne() {
    assertStores("timetz", "timezone=-05:00", "10:00", "10:00-05");
    assertStores("timetz[]", "timezone=-05:00", "{24:00}", "{24:00-05}");
    assertStores("timetz[]", "timezone=Asia/Tokyo", "{10:00 PM,10:00Z}", "{22:00+09,10:00+00}");
    assertThat(node.refusal(tableOf("timetz"), "timezone=Europe/Berlin", file("10:00")).detail())
        .contains("has no offset");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          varchar(9)[]   | { a b , "c\\"d\\\\ ", NULL, "NULL", N\\ULL, e\\ , "", "{,}"}
          numeric(5,2)[] | {}
          numeric(5,2)[] | {1.200,1e2}
          jsonb[]        | {"{\\"a\\": [1]}",2}
          box[]          | {(1,1),(0,0);(2,2),(1,1)}
          int4range      | empty
          int4multirange | {}
          daterange      | (2027-01-31,2027-02-28]
          sale           | ("a""b\\\\,)",1.5,"2027-01-31 10:00:00+02")
          sale           | ("",,)
          timetz         | 10:00:00.123456 PST
          timetz         | 10:00-03:30
          interval       | @ 1.5 years 1.5 mons 48 hours ago
          interval       | P0001-02-03T04:05:06
          interval(3)    | -1 2:03:04.125
          interval day   | 3
          money          | (1,234.50)
          money          | $1,234
          citext         | NA
          date[]         | {"0044-03-15 BC","0005-02-29 BC",12020-01-01,5874897-12-31}
          timestamp[]    | {"0044-03-15 10:00:00.123456 BC","12020-01-01 00:00:00"}
          timestamptz[]  | {"12020-01-01 00:00:00+00","0044-03-15 10:00:00+00:53:28 BC"}
          timestamptz[]  | {"0001-01-01 00:00:00+00:53:28","9999-12-31 23:59:59.999999-05"}
          timestamptz[]  | {"0001-01-01 00:00:00+00","2020-01-01 00:00:00.5 Europe/Berlin"}
          tstzrange      | ["0044-03-15 10:00:00+00 BC","12020-01-01 00:00:00+00")
          daterange      | ["0044-03-15 BC",12020-01-01)
          sale           | (a,1.5,"0044-03-15 10:00:00+00 BC")
          timetz         | 24:00:00+02
          timetz[]       | {24:00:00+02,24:00:00-15:59}
          time[]         | {24:00:00}
          """)
  void exactValueIsStoredAsTheDatabaseReadsIt(String type, String value) {
    assertStores(type, "", value, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tags         | ["a,b", null] | {"a,b",NULL}
          tags[]       | [["a"], []]   | {"{a}","{}"}
          docs         | ["a", {"b":1}] | {"\\"a\\"","{\\"b\\":1}"}
          interval day | 48 hours      | 2 days
          """)
  void valueIsRespelledForItsType(String type, String value, String stored) {
    assertStores(type, "", value, stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          varchar(2)[]   | {"ab  "}           | longer
          "char"         | ab                 | longer
          date[]         | {2027-01-31 10:00} | time of day
          date[]         | {03/04/2027}       | date_order
          numeric(9,2)[] | {"1,234"}          | not a number
          numeric(5,2)[] | {1                 | not an array
          tstzrange      | [2027-01-31        | not a range
          sale           | (a,1)              | each field
          date[]         | {0044-03-15 10:00 BC} | time of day
          timestamp      | 294277-01-01 00:00:00 | range
          date           | 4714-11-23 BC      | range
          numeric(5,2)   | Infinity           | not finite
          money          | NaN                | not finite
          money          | £3.10              | another currency
          jsonb          | {"a":1,"a":2}      | repeated key
          time[]         | {24:00:00+02}      | not a time
          money          | $12,34             | decimal=comma
          money          | $1.234,50          | decimal=comma
          money[]        | {"$12,34"}         | decimal=comma
          money          | 12 5               | not a number
          """)
  void valueThatWouldChangeIsRefused(String type, String value, String finding) {
    assertThat(node.refusal(tableOf(type), "", file(value)).detail()).contains(finding);
  }

  /** Types that go in COPY's binary format, each with its edges. */
  private static final String STANDARD_TYPES =
      """
      boolean | t | f
      smallint | -32768 | 32767
      bigint | -9223372036854775808 | 9223372036854775807
      numeric | NaN | Infinity | -Infinity | 1.300 | 1e100 | -1e-100
      numeric(5,2) | NaN | -999.99
      real | NaN | -Infinity | 3.4028235e38 | 1e-45 | -0
      double precision | Infinity | 1.7976931348623157e308 | 5e-324 | 4.01235e+22
      date | infinity | -infinity | 4714-11-24 BC | 0001-02-29 BC | 0099-01-01 | 5874897-12-31
      time | 24:00 | 00:00 | 23:59:59.999999
      timestamp | infinity | -infinity | 4714-11-24 BC | 294276-12-31 23:59:59.999999
      timestamptz | infinity | -infinity | 0044-03-15 10:00:00.5Z BC | 1800-01-01Z | 0001-01-01Z | 12020-06-01Z
      uuid | 01234567-89ab-cdef-0123-456789abcdef
      json | {"a":1, "a":"\\u0000"} | null | "NA"
      jsonb | {"a": [1.10, null]} | ""
      text | NULL | \\N | \\. | "a",b |  | =1
      char(4) | a
      bytea | \\x00ff | \\x
      """;

  private static final String OTHER_TYPES =
      """
      money | -92233720368547758.08 | 1234 | 0.05
      timetz | 24:00-15:59:59 | 10:00:00.5+00:53:28
      interval | -178000000 years | 1 mon -2 days 03:04:05.000006 | 2562047788:00:54.775807
      name | NA
      "char" | a
      bit(3) | 010
      varbit | 01
      inet | ::1 | 192.0.2.1/24
      cidr | 192.0.2.0/24
      macaddr | 08:00:2b:01:02:03
      macaddr8 | 08:00:2b:01:02:03:04:05
      point | (NaN,1e300)
      line | {1,2,3}
      lseg | [(1,2),(3,4)]
      box | (1,2),(3,4)
      path | [(1,2),(3,4)]
      polygon | ((1,2),(3,4),(0,0))
      circle | <(1,2),3>
      tsvector | a:1 'b c'
      tsquery | a & !b
      xml | <a b="c"/>
      jsonpath | $.a[*]
      oid | 4294967295
      regtype | integer
      pg_lsn | 16/B374D848
      pg_snapshot | 10:20:14
      tid | (1,2)
      int4range | empty | [1,)
      numrange | (-Infinity,NaN]
      daterange | [-infinity,"0044-03-15 BC")
      tstzmultirange | {[1800-01-01Z,12020-01-01Z),[13000-01-01Z,infinity]}
      numeric(5,2)[] | {NaN,NULL}
      time[] | [0:0]={24:00}
      json[] | {"{\\"a\\":1,\\"a\\":2}"}
      """;

  @ParameterizedTest
  @ValueSource(strings = {STANDARD_TYPES, STANDARD_TYPES + OTHER_TYPES})
  void whatCopyExportsLoadsBackUnchanged(String types) throws SQLException, IOException {
    List<List<String>> columns =
        types.lines().map(line -> List.of(line.split(" \\| ", -1))).toList();
    String source = "t" + ++tables;
    String copy = source + "_copy";
    String select =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    "(%s)[id]::%s as c%d"
                        .formatted(texts(columns.get(i)), columns.get(i).get(0), i))
            .collect(Collectors.joining(", "));
    database.run(
        "create table %s as select id, %s from generate_series(1, 7) id".formatted(source, select),
        "create table %s (like %s, primary key (id))".formatted(copy, source));
    String export = export(source, CSV);
    String text = export(source, "format text");

    for (String mode : List.of("mode=append", "mode=upsert")) {
      node.load(copy, mode, export);

      assertThat(export(copy, CSV)).isEqualTo(export);
    }
    node.load(copy, "mode=replace&format=pgtext", text);
    assertThat(export(copy, "format text")).isEqualTo(text);
    assertThat(export).contains("-infinity", "+00:53:28 BC", "24:00:00");
  }

  @Test
  void anyTextInCopysOwnFormatLoadsBackUnchanged() throws SQLException, IOException {
    String source = tableOf("text");
    String copy = tableOf("text");
    database.run(
        """
        insert into %s
        select row_number() over (), a || b
        from (select chr(n) from generate_series(1, 300) n union all values ('')) one (a),
          unnest(array['', 'N', '.', 'n', '"', '="1"', ' ', 'NULL', E'\\r\\n', null]) b
        """
            .formatted(source));
    String export = export(source, "format text");

    assertThat(node.refusal(copy, "header=false&quote=none", export).detail())
        .contains("format=pgtext");
    node.load(copy, "format=pgtext", export);
    assertThat(export(copy, "format text")).isEqualTo(export).hasLineCount(3010);
  }

  private static String texts(List<String> typeAndValues) {
    return typeAndValues.stream()
        .skip(1)
        .map(value -> "$v$" + value + "$v$")
        .collect(Collectors.joining(",", "array[", "]"));
  }

  /** In a zone whose early offsets have seconds. */
  private String export(String table, String options) throws SQLException, IOException {
    try (Connection connection = database.hold("set timezone = 'Europe/Berlin'")) {
      StringWriter file = new StringWriter();
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("copy (table " + table + " order by id) to stdout (" + options + ")", file);
      return file.toString();
    }
  }

  @Test
  void specialValuesMakeNoTypeUnlessItIsGiven() {
    String file = "until,n\ninfinity,1\n2027-01-31,NaN\n";
    String table = tableOf("bigint");

    assertThat(String.join("\n", node.load("untyped", "", file).notes()))
        .contains("types=until:date", "null=NaN");
    node.load("typed", "types=until:date,n:decimal", file);
    assertThat(node.rows("typed"))
        .containsExactly(List.of("infinity", "1"), List.of("2027-01-31", "NaN"));
    assertThat(node.refusal(table, "widen=true", file("NaN")).detail()).contains("null=NaN");
  }

  @Test
  void intervalWithTwoReadingsIsNotRounded() {
    assertThat(node.refusal(tableOf("interval(0)"), "round", file("-1 2:00:00.5")).detail())
        .contains("each field a sign");
    assertStores("interval(0)", "round", "-1 +2:00:00.5", "-1 days +2:00:01");
  }

  @ParameterizedTest
  @CsvSource({
    "citext",
    "mail",
    "name",
    "hstore",
    "ltree",
    "tsvector",
    "words",
    "tsquery",
    "varbit",
    "xml",
    "grade"
  })
  void emptyTextIsNotNull(String type) {
    String table = tableOf(type);

    node.load(table, "", "id,v\n1,\"\"\n2,\n");

    assertThat(database.column("select v::text from " + table + " order by id"))
        .containsExactly("", null);
  }

  @Test
  void emptyTextIsNullWhereTheTypeCannotReadIt() {
    String table = tableOf("inet");

    node.load(table, "", file(""));

    assertThat(database.column("select v::text from " + table)).containsExactly((String) null);
  }

  @Test
  void amountWithOneReadingIsStored() {
    assertStores("money", "decimal=comma", "$12,34", "12.34");
    assertStores("money", "", "-$12,34,567.50", "-1234567.50");
  }

  @Test
  void currencyThatTheEncodingLacksStopsOnlyAmounts() {
    TestDatabase local =
        Postgres.shared()
            .newDatabaseFor("latin_money", "encoding 'LATIN1' locale 'C' template template0");
    setCurrency(local, "de_DE.UTF-8");
    local.run("create table t (id int, v money)", "grant all on t to latin_money");
    try (InProcessNode other = new InProcessNode(local)) {
      other.load("t", "", "id\n1\n");
      other.load("t", "", "id,v\n2,\n");

      assertThat(other.refusal("t", "", "id,v\n3,1.5\n").detail()).contains("lc_monetary");
      assertThat(local.column("select id::text from t order by id")).containsExactly("1", "2");
    }
  }

  private static void setCurrency(TestDatabase local, String locale) {
    String name = local.value("select current_database()");
    try {
      local.run("alter database " + name + " set lc_monetary = '" + locale + "'");
    } catch (RuntimeException | AssertionError e) {
      assumeTrue(false, "This machine lacks the locale " + locale);
    }
  }

  @Test
  void compositeTypeMayChangeBetweenLoads() {
    database.run("create type pair as (a int)");
    String table = tableOf("pair");
    node.load(table, "", file("(1)"));
    database.run("alter type pair add attribute b price");

    node.load(table, "round", file("(2,1.239)"));

    assertThat(database.column("select v::text from " + table)).containsExactly("(1,)", "(2,1.24)");
  }

  @ParameterizedTest
  @CsvSource({
    "C, -1234.5, -1234.50, 0.001",
    "de_DE.UTF-8, -1234.5, -1234.50, 0.001",
    "fr_FR.UTF-8, 1234.5, 1234.50, 0.001",
    "de_CH.UTF-8, -1234.5, -1234.50, 0.001",
    "ja_JP.UTF-8, 1234.0, 1234, 0.5",
    "ar_KW.UTF-8, -1234.567, -1234.567, 0.0001"
  })
  void moneyIsTheSameInEveryLocale(String locale, String given, String stored, String tooFine) {
    TestDatabase local = Postgres.shared().newDatabase();
    setCurrency(local, locale);
    local.run("create table t (id int primary key, v money, vs money[])");
    String rows = "id,v,vs\n1," + given + ",[" + given + "]\n";
    try (InProcessNode other = new InProcessNode(local)) {
      Load preview = other.load("t", "dry_run", rows);
      other.load("t", "", rows);
      String exported = local.value("select v::text from t");
      other.load(
          "t", "mode=upsert", "id,v,vs\n2,\"" + exported + "\",\"[\"\"" + exported + "\"\"]\"\n");

      assertThat(preview.preview().get(0).get(1))
          .startsWith(stored.substring(0, 4))
          .doesNotContain(",");
      assertThat(other.rows("t")).extracting(row -> row.get(1)).containsExactly(stored, stored);
      assertThat(local.column("select vs[1]::numeric::text from t"))
          .containsExactly(stored, stored);
      assertThat(other.refusal("t", "", "id,v\n3," + tooFine + "\n").detail())
          .contains("round=true");
    }
  }
}
