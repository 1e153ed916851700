package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one column's decimal comma means for the others, within the sample and beyond it. */
class DecimalCommaTest {
  private static final int BEYOND_THE_SAMPLE = 1100;

  private static Trial file(String first, int between, String last) {
    return Trial.of("qty;price\n" + first + "\n" + "7;7\n".repeat(between) + last + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.200;1.218,95 | 7;7            | bigint       | ''
          1.200;7        | 7;1.218,95     | bigint       | ''
          1.200;7        | 7;1.218,95     | bigint       | round=true
          1.200;7        | 7;1.218,95     | bigint       | max_rejects=5
          1.200;7        | 7;1.218,95     | bigint       | widen=true
          1.000;7        | 7;12,5         | bigint       | ''
          1.234;7        | 7;12,5         | numeric(9,2) | ''
          1.200;7        | 7;12,5         | double       | ''
          7;1.218,95     | 1.000;7        | bigint       | ''
          7;7            | 1.200;1.218,95 | decimal      | ''
          """)
  void existingColumnIsRefusedAlikeWhereverTheCommaComes(
      String first, String last, String type, String options) {
    for (int between : new int[] {0, BEYOND_THE_SAMPLE}) {
      Problem problem =
          file(first, between, last)
              .with(options)
              .into("qty " + type + ", price decimal")
              .refused(Code.INVALID_VALUE, "price has a decimal comma", "decimal=comma");

      assertThat(problem.column()).isEqualTo("qty");
      assertThat(problem.line()).isEqualTo(first.startsWith("7") ? between + 3 : 2);
      assertThat(problem.detail()).doesNotContain("round", "decimal=point");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1.200;1.218,95|7;7", "1.200;7|7;12,5", "7;12,5|1.200;7", "1.200;12,5|7;unknown"})
  void newColumnStaysTextWithANote(String first, String last) {
    for (int between : new int[] {0, BEYOND_THE_SAMPLE}) {
      Trial.Result result = file(first, between, last).load();

      assertThat(result.columns()).startsWith("qty text");
      assertThat(result.column(0)).contains("1.200");
      assertThat(result.notes()).contains("qty is text, because '1.200'", "price has a decimal");
    }
  }

  @Test
  void optionSettlesIt() {
    Trial trial = file("1.200;1.218,95", 0, "1.000;3").with("decimal=comma");

    assertThat(trial.load().lines()).containsExactly("1200|1218.95", "1000|3");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, BEYOND_THE_SAMPLE})
  void columnThatShowsItsOwnMarkKeepsIt(int between) {
    String table = "qty decimal, price decimal";

    assertThat(file("1.200;12,5", between, "0.5;7").into(table).load().lines())
        .startsWith("1.200|12.5");
    assertThat(file("1.200;12,5", between, "1.200,5;7").into(table).load().lines())
        .startsWith("1200|12.5");
  }

  @Test
  void withoutADecimalCommaThePointIsReadInOnePass() {
    Trial.Result result = file("1.200;1.5", BEYOND_THE_SAMPLE, "1.000;1234.5").load();

    assertThat(result.lines()).startsWith("1.200|1.5");
    assertThat(result.columns()).isEqualTo("qty decimal, price decimal");
    assertThat(result.restarted()).isFalse();
    assertThat(result.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mode=upsert&key=price", "round=true", "max_rejects=5", "widen=text"})
  void pointAmongSemicolonsMayMarkThousands(String options) {
    for (Trial trial :
        List.of(file("1.300;1", 0, "450;2"), file("7;1", BEYOND_THE_SAMPLE, "1.300;2"))) {
      trial
          .into("qty numeric(9,2), price int")
          .with(options)
          .refused(Code.INVALID_VALUE, "'1.300'", "semicolons", "decimal=point", "decimal=comma");

      assertThat(trial.with(options + "&decimal=comma").load().column(0)).contains("1300");
      assertThat(trial.with(options + "&decimal=point").load().column(0)).contains("1.30");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, BEYOND_THE_SAMPLE})
  void pointInAnyColumnAndRowSettlesIt(int between) {
    for (String last : List.of("7;7.5", "0.25;7", "7;$7.50")) {
      Trial trial = file("1.300;1", between, last);

      assertThat(trial.load().column(0)).startsWith("1.300");
      assertThat(trial.load().columns()).startsWith("qty decimal");
      assertThat(trial.into("qty decimal, price decimal").load().column(0)).startsWith("1.300");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, BEYOND_THE_SAMPLE})
  void pointInAColumnOfTextSettlesNothing(int between) {
    Trial.Result result = file("1.300;2.1", between, "7;beta").load();

    assertThat(result.columns()).isEqualTo("qty text, price text");
    assertThat(result.notes()).contains("qty is text", "decimal=point or decimal=comma");
  }

  @Test
  void pointIsTheDecimalMarkAmongOtherSeparators() {
    assertThat(Trial.of("a\tb\n1.300\t7\n").load().columns()).startsWith("a decimal");
  }

  @Test
  void fractionThatMayBeThousandsNamesTheOptionFirst() {
    file("1.200;7", BEYOND_THE_SAMPLE, "7;7.5")
        .into("qty bigint, price decimal")
        .refused(Code.INVALID_VALUE, "not a whole number. Set decimal=comma if", "round=true");
  }

  @Test
  void orderOfOneDateColumnIsNotPresumedForAnother() {
    Trial trial = Trial.of("a;b\n25/04/2027;03/04/2027\n");

    assertThat(trial.load().lines()).containsExactly("2027-04-25|03/04/2027");
    trial.into("a date, b date").refused(Code.INVALID_VALUE, "column b", "date_order");
  }
}
