package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The option that a refusal or a note names, and what comes of following it. */
class AdviceTest {
  private static Trial column(String values) {
    return Trial.of(
        Stream.of(values.split(" & "))
            .map(value -> "1,\"" + value + "\"\n")
            .collect(Collectors.joining("", "id,v\n", "")));
  }

  private static String values(Trial.Result result) {
    return result.column(1).stream().map(String::valueOf).collect(Collectors.joining(" & "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal       | 12.5%                       | percent=number         | 12.5
          decimal       | 12.5%                       | percent=fraction       | 0.125
          decimal       | 41,90 €                     | decimal=comma          | 41.90
          decimal       | 1,250 USD                   | decimal=point          | 1250
          decimal       | 1.300 € & 450 €             | decimal=comma          | 1300 & 450
          decimal       | 1.300-                      | decimal=comma          | -1300
          decimal       | $3.459                      | decimal=point          | 3.459
          decimal       | 5 & -                       | null=-                 | 5 & null
          decimal       | $5 & $ -                    | null=$ -               | 5 & null
          decimal       | 5 & NaN                     | null=NaN               | 5 & null
          decimal       | 5 & oops                    | max_rejects            | 5
          decimal       | $4.25 & £3.10 & 7           | max_rejects            | 4.25 & 7
          bigint        | 4.01235E+12                 | round=true             | 4012350000000
          bigint        | 1.23457e+06                 | round=true             | 1234570
          bigint        | 4E+15                       | round=true             | 4000000000000000
          numeric(20,0) | 4.01235E+12                 | round=true             | 4012350000000
          int           | 1.5                         | widen=true             | 1.5
          varchar(1)    | ab                          | widen=true             | ab
          date          | 13.04.27                    | date_order=dmy         | 2027-04-13
          date          | 03/04/2027                  | date_order=mdy         | 2027-03-04
          date          | infinity                    | null=infinity          | null
          date          | 2027-01-31 10:00            | widen=true             | 2027-01-31T10:00:00
          timestamptz   | 1726560930                  | date_format=v:epoch_s  | 2024-09-17T08:15:30Z
          timestamptz   | 1726560930123               | date_format=v:epoch_ms | 2024-09-17T08:15:30.123Z
          timestamptz   | 1726560930123456            | date_format=v:epoch_us | 2024-09-17T08:15:30.123456Z
          timestamptz   | 1726560930123456000         | date_format=v:epoch_ns | 2024-09-17T08:15:30.123456Z
          timestamp     | 20270131101500              | date_format=v:yyyyMMddHHmmss | 2027-01-31T10:15:00
          timestamp     | 9999-12-31 23:59:59.9999999 | round=true             | 9999-12-31T23:59:59.999999
          time(0)       | 23:59:59.9                  | round=true             | 23:59:59
          """)
  void refusalNamesAnOptionThatLoadsTheFile(
      String type, String values, String option, String stored) {
    Trial trial = column(values).into("id int, v " + type);
    trial.refused(Code.INVALID_VALUE, option);

    assertThat(values(trial.with(option.contains("=") ? option : option + "=1").load()))
        .isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamptz | 1726560930123 | date_format=v:epoch_s  | date_format=v:epoch_ms | 2024-09-17T08:15:30.123Z
          date        | 01/31/27      | date_order=dmy         | date_order=mdy         | 2027-01-31
          bigint      | 4,01235E+12   | decimal=comma          | round=true             | 4012350000000
          bigint      | 4.01235E+12   | widen=true             | round=true             | 4012350000000
          timestamptz | 1.72656E+12   | date_format=v:epoch_ms | round=true             | 2024-09-17T08:00:00Z
          """)
  void refusalUnderAnOptionNamesTheOneToChangeOrAdd(
      String type, String values, String given, String option, String stored) {
    Trial trial = column(values).into("id int, v " + type);
    trial.with(given).refused(Code.INVALID_VALUE, option);

    boolean replaces = given.startsWith(option.substring(0, option.indexOf('=')));
    assertThat(values(trial.with(replaces ? option : given + "&" + option).load()))
        .isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "50667, 02826, bigint, 2826",
    "50667, +4912345, bigint, 4912345",
    "50667, 612 345 678, bigint, 612345678",
    "50667, 204817e1, bigint, 2048170",
    "250.1, 003.1, decimal, 3.1"
  })
  void codeInAnInferredColumnMakesItTextOrDeclaresIt(
      String first, String code, String type, String number) {
    Trial trial = column("7 & ".repeat(1100) + code).into(column(first).load().table());
    String declaration = "types=v:" + type;

    assertThat(trial.refused(Code.INVALID_VALUE, "widen=text", declaration).line()).isEqualTo(1102);
    trial.with("widen=true").refused(Code.INVALID_VALUE, "widen=text", declaration);
    assertThat(trial.with("widen=text").load().column(1)).endsWith(code);
    assertThat(trial.with(declaration).load().column(1)).endsWith(number);
    assertThat(trial.with("").withoutRightToAlter().refused(Code.INVALID_VALUE).detail())
        .doesNotContain("widen");
  }

  @Test
  void inferredColumnTakesWhatIsNoCode() {
    Trial integers =
        column("03 & 00 & +5 & (120) & $1 200 & 1e+05").into(column("7").load().table());
    Trial decimals = column("+240.50 & +240 & 18 402 & 0.5").into(column("7.5").load().table());

    assertThat(values(integers.load())).isEqualTo("3 & 0 & 5 & -120 & 1200 & 100000");
    assertThat(values(decimals.load())).isEqualTo("240.50 & 240 & 18402 & 0.5");
  }

  @Test
  void contradictionNeedsAChoiceAndRejects() {
    Trial trial = column("25/04/2027 & 04/25/2027").into("id int, v date");
    trial.refused(Code.INVALID_VALUE, "Line 3", "date_order=dmy", "max_rejects");

    assertThat(values(trial.with("date_order=dmy&max_rejects=1").load())).isEqualTo("2027-04-25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          12.5% & 3%                                        | percent=fraction | decimal
          7 & 12.5%                                         | percent=number   | decimal
          12,50 & 7                                         | decimal=comma    | decimal
          7 & 41,90 €                                       | decimal=comma    | decimal
          1,234 & 7                                         | decimal=point    | bigint
          - & - & 7                                         | null=-           | bigint
          2027-01-31 & -                                    | null=-           | date
          1.5 & NaN                                         | null=NaN         | decimal
          18 402 & 7                                        | types=v:bigint   | bigint
          00742 & 90210                                     | types=v:decimal  | decimal
          F & F                                             | types=v:boolean  | boolean
          4.01235E+12 & 7                                   | round=true       | decimal
          13.04.27 & 02.11.98                               | date_order=dmy   | date
          03/04/2027                                        | date_order=dmy   | date
          2027-01-31 & 12020-01-01                          | types=v:date     | date
          2024-09-17 08:15:30.1234567 & 2024-09-17 08:15:31 | round=true       | timestamp
          2024-09-17 & 2024-09-17T08:15:30.1234567Z         | round=true       | timestamptz
          Sun, 31 Jan 2027 10:00:00 GMT | date_format=v:EEE, d MMM yyyy HH:mm:ss O | timestamptz
          """)
  void noteNamesAnOptionThatGivesTheColumnAType(String values, String option, String type) {
    Trial.Result text = column(values).load();

    assertThat(text.columns()).endsWith("v text");
    assertThat(text.notes()).contains("Column v is text, because", option);
    assertThat(column(values).with(option).load().columns()).endsWith("v " + type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12.5% & most & some",
        "7 & - & 2027-01-31",
        "1.5 & 2,5",
        "$5 & £5",
        "25/04/2027 & 04/25/2027",
        "- & Ana",
        "M & F & F"
      })
  void noteNamesNoOptionWhereNoneWouldHelp(String values) {
    Trial.Result result = column(values).load();

    assertThat(result.columns()).endsWith("v text");
    assertThat(result.notes()).doesNotContain("=");
  }

  @Test
  void shortDatesAndAmountsTellARowFromAHeader() {
    assertThat(Trial.of("region,1/22/20,1/23/20\nNorth,4,5\nSouth,6,7\n").load().rows()).hasSize(2);
    Trial.of("13.04.27;Kiosk\n14.04.27;Bakery\n").refused(Code.MALFORMED_INPUT, "header=false");
    Trial.of("Kiosk,$5\nBakery,$7.25\n").refused(Code.MALFORMED_INPUT, "header=false");
  }

  @Test
  void jsonStringWithSevenDigitFractionsNamesRound() {
    Trial trial = Trial.of("{\"at\":\"2024-09-17T08:15:30.1234567Z\",\"id\":\"007\"}\n");

    assertThat(trial.load().notes()).contains("round=true").doesNotContain("Column id");
    assertThat(trial.with("round=true").load().columns()).isEqualTo("at timestamptz, id text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "na", "N/A", "#N/A", "\\N"})
  void nullMarkerThatStaysTextIsNoted(String marker) {
    Trial trial = column("Ana & " + marker + " & Anna & Bill");

    assertThat(trial.load().notes()).contains("Column v: kept 1 value", "null=" + marker);
    assertThat(trial.into("id int, v text").load().notes()).contains("null=" + marker);
    assertThat(values(trial.with("null=" + marker).load())).isEqualTo("Ana & null & Anna & Bill");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5 & $74.69 & $1.50 | ''                     | read 2 values such as '$74.69' without the currency
          (18.40) & 5        | ''                     | read 1 value such as '(18.40)' as formatted
          +1.5 & -1.5        | ''                     | read 1 value such as '+1.5' as formatted
          31-Jan-99          | ''                     | from 1950 to 2049. Set first_year
          11/5/99            | date_format=v:M/d/yy&first_year=1920 | from 1920 to 2019
          """)
  void readingBeyondTheObviousIsNoted(String values, String options, String note) {
    assertThat(column(values).with(options).load().notes()).contains(note);
  }
}
