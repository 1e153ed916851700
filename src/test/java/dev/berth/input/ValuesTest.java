package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One value at a time, into a column that exists. */
class ValuesTest {

  private static Trial trial(String type, String value, String options) {
    return Trial.of("id;v\n1;\"" + value.replace("\"", "\"\"") + "\"\n")
        .with(options == null ? "" : options)
        .into("id int, v " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean       | YES                          |                        | true
          boolean       | 0                            |                        | false
          int           | ' 12.0 '                     |                        | 12
          int           | 1.2e3                        |                        | 1200
          int           | +007                         |                        | 7
          int           | -2.5                         | round=v                | -3
          int           | #n/a                         |                        |
          int           | ''                           |                        |
          int           | 1,234,567                    |                        | 1234567
          int           | 1,234                        | decimal=point          | 1234
          int           | 1.234                        | decimal=comma          | 1234
          bigint        | -9223372036854775808         |                        | -9223372036854775808
          decimal       | 1.234                        |                        | 1.234
          decimal       | 1.234,5                      |                        | 1234.5
          decimal       | 1,234.5                      |                        | 1234.5
          decimal       | 0,125                        |                        | 0.125
          decimal       | -.5e-20                      |                        | -0.000000000000000000005
          numeric(4,2)  | 99.990                       |                        | 99.99
          numeric(4,2)  | 1.005                        | round=true             | 1.01
          numeric(2,2)  | 0                            |                        | 0
          numeric(3,-2) | 12300                        |                        | 12300
          double        | -inf                         |                        | -Infinity
          double        | NaN                          |                        | NaN
          double        | 1e-999999999                 |                        | 0.0
          real          | 0.1                          |                        | 0.1
          date          | 2027/1/31                    |                        | 2027-01-31
          date          | 20270131                     |                        | 2027-01-31
          date          | 31 Jan 2027                  |                        | 2027-01-31
          date          | 1-SEPT-2027                  |                        | 2027-09-01
          date          | January 31, 2027             |                        | 2027-01-31
          date          | 31.01.2027                   |                        | 2027-01-31
          date          | 5/5/2027                     |                        | 2027-05-05
          date          | 2027-01-31 00:00:00          |                        | 2027-01-31
          date          | 31/01/27                     | date_format=v:dd/MM/yy | 2027-01-31
          date          | 2027 031                     | date_format=v:yyyy DDD | 2027-01-31
          time          | 12:05 am                     |                        | 00:05:00
          time(0)       | 9:05:00.5                    | round=true             | 09:05:01
          timestamp     | 1/31/2027 1:02:03 PM         |                        | 2027-01-31T13:02:03
          timestamp     | Jan 31, 2027, 3 PM           |                        | 2027-01-31T15:00:00
          timestamp     | 2027-01-31                   |                        | 2027-01-31T00:00:00
          timestamp     | 2027-01-31T01:00+02:00       |                        | 2027-01-30T23:00:00
          timestamp(0)  | 2027-12-31 23:59:59.5        | round=true             | 2028-01-01T00:00:00
          timestamptz   | 2027-01-31 10:00:00 UTC      |                        | 2027-01-31T10:00:00Z
          timestamptz   | 2027-01-31 10:00:00-05       |                        | 2027-01-31T15:00:00Z
          timestamptz   | 20270131T101500+0530         |                        | 2027-01-31T04:45:00Z
          timestamptz   | 2027-07-01 12:00             | timezone=Europe/Paris  | 2027-07-01T10:00:00Z
          timestamptz   | 2027-07-01 12:00             | timezone=+02:00        | 2027-07-01T10:00:00Z
          uuid          | 0123456789ABCDEF0123456789abcdef |                    | 01234567-89ab-cdef-0123-456789abcdef
          varchar(2)    | 👍é                          |                        | 👍é
          text          | ' a '                        |                        | ' a '
          text          | ' a '                        | trim=true              | a
          text          | -                            | null=-                 |
          json          | {"a": [1.10, {"a": 2}]}      |                        | {"a": [1.10, {"a": 2}]}
          binary        | \\x00FF                      |                        | \\x00ff
          inet          | ''                           |                        |
          text[]        | {a,b}                        |                        | {a,b}
          text[]        | ["a\\"", null, {"k": 1}]     |                        | {"a\\"",NULL,"{\\"k\\": 1}"}
          int[]         | [[1, 2], [3, 4]]             |                        | {{1,2},{3,4}}
          """)
  void readsExactly(String type, String value, String options, String expected) {
    assertThat(trial(type, value, options).load().column(1)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean      | maybe                     |                       | true or false
          int          | 2147483648                |                       | range
          int          | 1.5                       |                       | round=true
          int          | 1,234                     |                       | decimal=point
          int          | 1e                        |                       | not a number
          bigint       | 9223372036854775808       |                       | widen=true
          bigint       | 1e999999999               |                       | range
          decimal      | 1e-999999999              |                       | range
          decimal      | 12,34,5                   |                       | not a number
          decimal      | 12.5                      | decimal=comma         | decimal mark
          numeric(4,2) | 100                       |                       | range
          numeric(4,2) | 99.999                    | round=true            | range
          decfloat(3)  | 1.2345                    |                       | range
          double       | 1e999                     |                       | range
          real         | 1e39                      |                       | range
          date         | 2027-02-29                |                       | not a date
          date         | 31/01/27                  |                       | date_format
          date         | 01/31/2027                | date_order=dmy        | not a date
          date         | 2027-01-31 10:00          |                       | time of day
          date         | 30.02.2027                | date_format=v:dd.MM.yyyy | date_format
          time         | 24:00                     |                       | time of day
          time         | 13:00 PM                  |                       | time of day
          time         | 10:00+02:00               |                       | offset
          timestamp    | 2027-01-31 10             |                       | not a date
          timestamp    | 2027-01-31T10:00:00.1234567 |                     | round=true
          timestamptz  | 2027-03-28 02:30          | timezone=Europe/Paris | skipped
          uuid         | 0123456789abcdefg123456789abcdef |                | UUID
          varchar(2)   | abc                       |                       | longer
          bytes(3)     | éé                        |                       | longer
          json         | {"a": 1} x                |                       | not valid JSON
          json         | {"a": 1, "b": {}, "a": 2} |                       | repeated key
          json         | ["\\u0000"]               |                       | NUL
          json         | {"\\ud800": 1}            |                       | JSON
          json         | 1e999999999               |                       | enormous
          binary       | \\x0                      |                       | hex
          """)
  void refusesWithLineColumnAndCause(String type, String value, String options, String cause) {
    Problem problem = trial(type, value, options).refused(Code.INVALID_VALUE, cause);

    assertThat(problem.line()).isEqualTo(2);
    assertThat(problem.column()).isEqualTo("v");
  }

  @Test
  void whatWasDoneToValuesIsCounted() {
    Trial.Result result =
        Trial.of("n,at\nNA,2027-10-31 02:30\n1.5,2027-01-01 00:00\nnull,\n")
            .with("round=n&timezone=Europe/Paris")
            .into("n int, at timestamptz")
            .load();

    assertThat(result.column(1)).startsWith("2027-10-31T00:30:00Z");
    assertThat(result.notes())
        .contains("read 2 values such as NA", "rounded 1 value", "earlier time");
  }

  @Test
  void commaIsNoDecimalMarkWhereItSeparates() {
    Trial trial = Trial.of("id,v\n1,\"12,50\"\n").into("id int, v decimal");

    trial.refused(Code.INVALID_VALUE, "decimal=comma");
    assertThat(trial.with("decimal=comma").load().column(1)).containsExactly("12.50");
  }

  @Test
  void contradictingValuesAreRefusedEvenWithRejects() {
    Trial.of("d\n25/04/2027\n04/25/2027\n")
        .with("max_rejects=5")
        .into("d date")
        .refused(Code.INVALID_VALUE, "date_order");
  }
}
