package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.wire.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  private static final int BEYOND_THE_SAMPLE = 1100;

  private static Trial column(List<String> values) {
    return Trial.of(
        values.stream()
            .map(value -> "1;" + value + "\n")
            .collect(Collectors.joining("", "id;v\n", "")));
  }

  private static List<String> late(String usual, String... last) {
    return Stream.concat(Collections.nCopies(BEYOND_THE_SAMPLE, usual).stream(), Stream.of(last))
        .toList();
  }

  private static Kind kindOf(Trial.Result result) {
    return result.plan().columns().get(1).type().kind();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TRUE & f & NA                       | BOOLEAN
          yes & no                            | TEXT
          0 & 1 & -5                          | BIGINT
          1 & 12.0                            | DECIMAL
          1 & 1e3                             | TEXT
          1 & 1e+05 & 1.5e3 & 2E-3 & -1e3     | DECIMAL
          41E0207 & 52817                     | TEXT
          F & F                               | TEXT
          t & NA                              | TEXT
          T & F                               | BOOLEAN
          false & f                           | BOOLEAN
          4.01235E+12 & 73513537              | TEXT
          4,01235E+12 & 73513537              | TEXT
          4.01235E+12 & 0.25                  | DECIMAL
          6.02214E+23 & 1                     | DECIMAL
          612 345 678 & 5                     | TEXT
          18 402 & 0,5                        | DECIMAL
          (18) & 5- & −3                      | TEXT
          (18) & 5- & −3 & 0.5                | DECIMAL
          $5 & 1 200 & 7                      | BIGINT
          $3.459 & $3.50                      | DECIMAL
          1.300 € & 1.300,50 €                | DECIMAL
          $5 & £5                             | TEXT
          5 USD & 7.25 USD                    | DECIMAL
          USD1001 & USD1002                   | TEXT
          TOP 10 & TOP 40                     | TEXT
          PHP 8.1 & PHP 7.4                   | TEXT
          PHP 8.10 & PHP 7                    | DECIMAL
          +240,50 & -77,10                    | DECIMAL
          +240,50 & 77,10                     | TEXT
          +5 & -3                             | TEXT
          +$5 & $3                            | BIGINT
          +4912345 & -77,10                   | TEXT
          12.5% & 3%                          | TEXT
          31-Jan-99 & 2027-01-31              | DATE
          13.04.27 & 14.04.27                 | TEXT
          2027-01-31 & infinity               | TEXT
          2027-01-31 & 12020-01-01            | TEXT
          1 & +2                              | TEXT
          1 & 00.5                            | TEXT
          1 & NaN                             | TEXT
          1 & 1e999999999                     | TEXT
          1 & true                            | TEXT
          1,234 & 1,234,567                   | BIGINT
          1,234 & 5                           | TEXT
          1.234 & 1.234,5                     | DECIMAL
          1.234 & 1,5                         | TEXT
          1.5 & 1,5                           | TEXT
          10.100.200 & 5                      | TEXT
          20270131 & 20270201                 | BIGINT
          2027-01-31 & 31 Jan 2027            | DATE
          03/04/2027 & 25/04/2027             | DATE
          03/04/2027 & 05/06/2027             | TEXT
          25/04/2027 & 04/25/2027             | TEXT
          2027-01-31 & 2027-01-31 00:00       | TIMESTAMP
          2027-01-31 & 2027-01-31T10:00Z      | TIMESTAMPTZ
          2027-01-31T10:00:00.123456789       | TEXT
          10:00 & 9:30:15                     | TIME
          10:00 & 2027-01-31                  | TEXT
          01234567-89ab-cdef-0123-456789abcdef | UUID
          NA & NULL                           | TEXT
          """)
  void narrowestTypeHoldsEveryValueInEitherOrder(String values, Kind kind) {
    List<String> list = new ArrayList<>(List.of(values.split(" & ")));
    assertThat(kindOf(column(list).load())).isEqualTo(kind);
    Collections.reverse(list);
    assertThat(kindOf(column(list).load())).isEqualTo(kind);
  }

  @Test
  void lateValuesGiveWhatEarlyOnesWould() {
    List<String> values =
        List.of(
            "",
            "NA",
            "\"\"",
            "7",
            "007",
            "1.5",
            "1.234",
            "1,234",
            "1,5",
            "1.234,5",
            "1,234.5",
            "x",
            "t",
            "f",
            "(7)",
            "$7",
            "+1.5",
            "-7",
            "2027-01-31",
            "03/04/2027",
            "25/04/2027",
            "04/25/2027",
            "2027-01-31 10:00",
            "2027-01-31T10:00Z");
    Random random = new Random(1);
    for (String usual : values) {
      for (String second : values) {
        String third = values.get(random.nextInt(values.size()));
        Trial.Result early = column(List.of(usual, second, third)).load();

        Trial.Result late = column(late(usual, second, third)).load();

        assertThat(late.plan()).as("%s, %s, %s", usual, second, third).isEqualTo(early.plan());
        assertThat(late.rows().subList(BEYOND_THE_SAMPLE - 1, BEYOND_THE_SAMPLE + 2))
            .isEqualTo(early.rows());
      }
    }
  }

  @Test
  void onlyAChangeOfPlanRestartsTheLoad() {
    assertThat(column(late("1.5", "2", "NA")).load().restarted()).isFalse();
    assertThat(column(late("", "words")).load().restarted()).isFalse();
    assertThat(column(late("03/04/2027", "25/04/2027")).load().restarted()).isFalse();
    assertThat(column(late("", "5")).load().restarted()).isTrue();
  }

  @Test
  void lateEvidenceRereadsAnExistingColumn() {
    Trial.Result result = column(late("1.234", "1.234,5")).into("id int, v decimal").load();

    assertThat(result.column(1)).startsWith("1234").endsWith("1234.5");
    assertThat(result.notes()).contains("decimal=comma");
  }

  @Test
  void lateValueKeepsANamelessLastColumn() {
    String file = "a,\n" + "1,\n".repeat(BEYOND_THE_SAMPLE) + "2,x\n";

    assertThat(Trial.of(file).load().columns()).isEqualTo("a bigint, column_2 text");
  }

  @Test
  void notesSayWhyAColumnIsText() {
    assertThat(column(List.of("1", "2", "x")).load().notes()).contains("'x' on line 4");
    assertThat(column(List.of("x", "1", "2")).load().notes()).contains("'x' on line 2");
    assertThat(column(List.of("03/04/2027")).load().notes()).contains("date_order");
    assertThat(column(List.of("a", "b", "3")).load().notes()).isEmpty();
  }

  @Test
  void typesOptionOverridesInference() {
    Trial.Result result =
        Trial.of("Zip Code,n,x\n1,2,3\n")
            .with("types=*:text,zip_code:double&types=N:decimal")
            .load();

    assertThat(result.columns()).isEqualTo("zip_code double, n decimal, x text");
  }

  @Test
  void dateFormatForEveryColumnLeavesTheOthersAlone() {
    Trial trial = column(List.of("31/01/27")).with("date_format=*:dd/MM/yy");

    assertThat(trial.load().columns()).isEqualTo("id bigint, v date");
  }

  @Test
  void dateFormatMakesANewColumnTemporal() {
    Trial.Result result =
        column(List.of("Jan 31, 27 10:00 +0100")).with("date_format=v:MMM d, yy HH:mm Z").load();

    assertThat(result.column(1)).containsExactly("2027-01-31T09:00:00Z");
  }

  @Test
  void epochMakesInstantsOnlyOfTheColumnThatItNames() {
    Trial json = Trial.of("{\"id\":\"7\",\"at\":1726560930.5}\n{\"id\":\"8\",\"at\":1.72656E+9}\n");

    assertThat(json.with("date_format=at:epoch_s").load().lines())
        .containsExactly("7|2024-09-17T08:15:30.5Z", "8|2024-09-17T08:00:00Z");
    assertThat(json.with("date_format=*:epoch_s").load().columns())
        .isEqualTo("id text, at decimal");
  }

  @Test
  void numberOfJsonIsNeitherACodeNorCut() {
    Trial json = Trial.of("{\"a\":1e3,\"b\":4.01235E+12}\n");

    assertThat(json.load().columns()).isEqualTo("a decimal, b decimal");
    assertThat(json.into("a int, b bigint").load().lines()).containsExactly("1000|4012350000000");
  }

  @ParameterizedTest
  @CsvSource({"first_year=99", "first_year=9901", "date_format=v:epoch"})
  void optionThatMakesNoSenseIsRefused(String option) {
    column(List.of("1"))
        .with(option)
        .refused(Code.BAD_REQUEST, option.substring(0, option.indexOf('=')));
  }

  @ParameterizedTest
  @CsvSource({
    "int, 5, 3000000000, BIGINT",
    "int, 5, 0.5, DECIMAL",
    "int, 5, x, TEXT",
    "date, 2027-01-31, 2027-01-31 10:00, TIMESTAMP",
    "varchar(2), ab, abc, TEXT",
    "'numeric(4,2)', 1, 0.125, DECIMAL"
  })
  void widenedPlanIsFinal(String type, String usual, String outlier, Kind kind) {
    Trial.Result result =
        column(late(usual, outlier))
            .with(kind == Kind.TEXT ? "widen=text" : "widen")
            .into("id int, v " + type)
            .load();

    assertThat(result.plan().widened())
        .extracting(Column::type)
        .containsExactly(new TestDatabase().typeOf(kind));
    assertThat(result.rows()).hasSize(BEYOND_THE_SAMPLE + 1);
  }
}
