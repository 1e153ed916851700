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
    return Trial.of("id\tv\n1\t\"" + value.replace("\"", "\"\"") + "\"\n")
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
          decimal       | $1,250.00                    |                        | 1250.00
          int           | $85,000                      |                        | 85000
          decimal       | (18.40)                      |                        | -18.40
          decimal       | ' $ (18.40) '                |                        | -18.40
          decimal       | ($.40)                       |                        | -0.40
          decimal       | $-7.10                       |                        | -7.10
          decimal       | 2.418,70-                    |                        | -2418.70
          decimal       | 240,50+                      |                        | 240.50
          decimal       | -41,90\u00a0€                |                        | -41.90
          decimal       | 18 402,35                    |                        | 18402.35
          decimal       | 1\u00a0018\u202f402,355      |                        | 1018402.355
          decimal       | CHF 18'402.35                |                        | 18402.35
          decimal       | Fr.18’402.35                 |                        | 18402.35
          decimal       | R$ 1.234,50                  |                        | 1234.50
          decimal       | 12,50 zł                     |                        | 12.50
          decimal       | ₹12,34,567.50                |                        | 1234567.50
          decimal       | \u200e−240.5 EUR             |                        | -240.5
          double        | −1.5e−3                      |                        | -0.0015
          decimal       | 12,5 %                       | percent=number         | 12.5
          decimal       | (12.5%)                      | percent=fraction       | -0.125
          double        | 7%                           | percent=fraction       | 0.07
          bigint        | 1e+05                        |                        | 100000
          bigint        | 1E+05                        |                        | 100000
          bigint        | 1.5e+12                      |                        | 1500000000000
          bigint        | 1.2345E12                    |                        | 1234500000000
          bigint        | 4.012345678901E+12           |                        | 4012345678901
          decimal       | 4.01235E+12                  |                        | 4012350000000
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
          date          | 31-Jan-99                    |                        | 1999-01-31
          date          | Jan 31, 49                   |                        | 2049-01-31
          date          | 31 Jan 50                    |                        | 1950-01-31
          date          | 31-JAN-35                    | first_year=1930        | 1935-01-31
          date          | 11/5/99                      | date_order=mdy         | 1999-11-05
          date          | 29.02.00                     | date_order=dmy         | 2000-02-29
          timestamp     | 1/5/27 13:02                 | date_order=dmy         | 2027-05-01T13:02:00
          date          | 991105                       | date_format=v:yyMMdd   | 1999-11-05
          date          | 051199                       | date_format=v:ddMMuu&first_year=2000 | 2099-11-05
          date          | 11/5/99                      | date_format=v:M/d/y    | 1999-11-05
          date          | 11/5/1899                    | date_format=v:M/d/y    | 1899-11-05
          date          | yy 5.11.99                   | date_format=v:'yy' d.M.yy[ HH:mm] | 1999-11-05
          date          | 0005-02-29 BC                |                        | 0005-02-29 BC
          timestamptz   | 12020-01-01 00:53:28+00:53:28 |                       | 12020-01-01T00:00:00Z
          date          | 2024-09-17T00:00:00-03:00    |                        | 2024-09-17
          date          | 2024-09-16T22:00:00Z         | timezone=Europe/Paris  | 2024-09-17
          timestamptz   | 1726560930.25                | date_format=v:epoch_s  | 2024-09-17T08:15:30.25Z
          timestamptz   | -1.5                         | date_format=v:epoch_s  | 1969-12-31T23:59:58.5Z
          timestamptz   | -1                           | date_format=*:epoch_ms | 1969-12-31T23:59:59.999Z
          timestamp     | 1726560930123456             | date_format=v:epoch_us&timezone=Asia/Tokyo | 2024-09-17T17:15:30.123456
          date          | 1726531200                   | date_format=v:epoch_s  | 2024-09-17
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
          decimal      | 12.-                      |                       | not a number
          decimal      | 12,-                      |                       | not a number
          decimal      | (-5)                      |                       | not a number
          decimal      | (5                        |                       | not a number
          decimal      | -5-                       |                       | not a number
          decimal      | 18+                       |                       | not a number
          decimal      | 5-7                       |                       | not a number
          decimal      | 12 34                     |                       | not a number
          decimal      | 1234 567                  |                       | not a number
          decimal      | $5 €                      |                       | not a number
          decimal      | $5k                       |                       | not a number
          decimal      | 5 KGM                     |                       | not a number
          decimal      | $5%                       | percent=number        | not a number
          decimal      | NaN                       |                       | not finite
          decimal      | -Infinity                 |                       | not finite
          date         | infinity                  |                       | not finite
          date         | 0000-01-01                |                       | not a date
          date         | 31-Jan-999                |                       | not a date
          date         | 29.02.00                  | date_order=dmy&first_year=1900 | not a date
          timestamp    | Jan 31 10:00              |                       | not a date
          timestamp    | 1e30                      | date_format=v:epoch_s | unit
          date         | 1726560930                | date_format=v:epoch_s | time of day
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
          time         | 24:00                     |                       | range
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
