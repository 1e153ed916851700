package dev.berth.input;

import static dev.berth.input.SampleWorkbook.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What value each kind of cell has. */
class WorkbookCellsTest {
  private static final String MAC = "<workbookPr date1904='1'/>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          General                   | 0.30000000000000004   | decimal   | 0.3
          General                   | 1234.5599999999999    | decimal   | 1234.56
          General                   | 2.9999999999999996    | bigint    | 3
          General                   | 7.0000000000000007E-2 | decimal   | 0.07
          General                   | 0.333333333333333315  | decimal   | 0.333333333333333
          General                   | 1.23456789012345E+17  | bigint    | 123456789012345000
          General                   | 4012888888881881      | bigint    | 4012888888881881
          General                   | 100.0                 | bigint    | 100
          General                   | -0.50                 | decimal   | -0.5
          General                   | -0                    | bigint    | 0
          0.00                      | 1.3                   | decimal   | 1.3
          0.00E+00                  | 45000                 | bigint    | 45000
          0.0%                      | 0.125                 | decimal   | 0.125
          =49                       | 45000                 | bigint    | 45000
          0" days"                  | 45000                 | bigint    | 45000
          General\\ \\d             | 45000                 | bigint    | 45000
          0.00 USD                  | 45000                 | bigint    | 45000
          [Red]General;[$SEK-41D]0  | 45000                 | bigint    | 45000
          00000                     | 417                   | text      | 00417
          00000                     | 123456                | text      | 123456
          00000                     | 4.5                   | decimal   | 4.5
          00000\\-0000              | 21341234              | text      | 02134-1234
          =14                       | 45000                 | date      | 2023-03-15
          =31                       | 45000                 | date      | 2023-03-15
          [$-407]d\\.\\ mmmm YYYY;@ | 45000                 | date      | 2023-03-15
          [$-411]ggge"年"m"月"      | 45000                 | date      | 2023-03-15
          mmm                       | 45000                 | date      | 2023-03-15
          =14                       | 1                     | date      | 1900-01-01
          =14                       | 59                    | date      | 1900-02-28
          =14                       | 61                    | date      | 1900-03-01
          =14                       | 2958465               | date      | 9999-12-31
          =14                       | 45000.75              | timestamp | 2023-03-15T18:00:00
          =22                       | 45000                 | timestamp | 2023-03-15T00:00:00
          =22                       | 45000.4791666666      | timestamp | 2023-03-15T11:30:00
          =22                       | 45000.999999999       | timestamp | 2023-03-16T00:00:00
          y-m-d h:mm:ss.000         | 45000.50000142361     | timestamp | 2023-03-15T12:00:00.123
          h:mm AM/PM                | 0.60416666666666663   | time      | 14:30:00
          =21                       | 0                     | time      | 00:00:00
          =21                       | 45000.5               | timestamp | 2023-03-15T12:00:00
          =46                       | 1.5208333333333333    | text      | 36:30:00
          [mm]:ss                   | -0.0625               | text      | -01:30:00
          """)
  void formatSaysWhatANumberIs(String format, String stored, String type, String value) {
    Trial.Result result = trial(column(styled(stored)).format(format)).load();

    assertThat(result.columns()).isEqualTo("v " + type);
    assertThat(result.lines()).containsExactly(value);
  }

  @Test
  void macsCountFrom1904() {
    String extension = "<extLst><ext><workbookPr defaultImageDpi='96'/></ext></extLst>";
    SampleWorkbook dates = column(styled("0"), styled("59"), styled("60"), styled("43538"));

    assertThat(trial(dates.format("=14").settings(MAC + extension)).load().lines())
        .containsExactly("1904-01-01", "1904-02-29", "1904-03-01", "2023-03-15");
    assertThat(trial(column(styled("0.5")).format("=20").settings(MAC)).load().lines())
        .containsExactly("12:00:00");
  }

  @ParameterizedTest
  @CsvSource({"60", "-1", "2958466", "1E+300", "NaN"})
  void dayThatTheCalendarLacksIsABadValue(String stored) {
    trial(column(styled(stored)).format("=14")).refused(Code.INVALID_VALUE, stored, "no day");
  }

  @Test
  void dayZeroCanBeNullWhileOtherZerosStay() {
    Trial trial = trial(SampleWorkbook.of(row("n", "day"), row(0, styled("0"))).format("=14"));

    trial.refused(Code.INVALID_VALUE, "null=1900-01-00");
    assertThat(trial.with("null=1900-01-00").load().lines()).containsExactly("0|null");
  }

  @ParameterizedTest
  @CsvSource({
    "=14, 2023-03-15, date, 2023-03-15",
    "=14, 2023-03-15T00:00:00.000Z, date, 2023-03-15",
    "=22, 2023-03-15T11:29:59.99999979045242400, timestamp, 2023-03-15T11:30:00",
    "=21, 14:30:00.00000000000159872, time, 14:30:00",
    "=21, 1899-12-31T14:30:00, time, 14:30:00",
    "=46, PT36H30M, text, 36:30:00",
    "=22, 2023-03-15T12:00:00+02:00, timestamptz, 2023-03-15T10:00:00Z"
  })
  void isoDatesOfStrictWorkbooks(String format, String stored, String type, String value) {
    Trial.Result result =
        trial(column("<c s='1' t='d'><v>" + stored + "</v></c>").format(format)).load();

    assertThat(result.columns()).isEqualTo("v " + type);
    assertThat(result.lines()).containsExactly(value);
  }

  @Test
  void optionsForTextLeaveNumbersAndDatesAlone() {
    SampleWorkbook book =
        SampleWorkbook.of(
            row("n", "t", "d"), row(1.234, "2,5", styled("45019")), row(2, "1.300", "04/03/2023"));

    Trial.Result result =
        trial(book.format("=14"))
            .into("n decimal, t decimal, d date")
            .with("decimal=comma&date_order=dmy")
            .load();

    assertThat(result.lines()).containsExactly("1.234|2.5|2023-04-03", "2|1300|2023-03-04");
  }

  @Test
  void percentOptionAppliesToCellsThatShowOne() {
    Trial trial = trial(column(styled("0.125"), styled("7.0000000000000007E-2")).format("=10"));

    assertThat(trial.with("percent=fraction").load().lines()).containsExactly("0.125", "0.07");
    assertThat(trial.with("percent=number").load().lines()).containsExactly("12.5", "7");
  }

  @Test
  void textStaysTextUnlessTheColumnIsOfAnotherType() {
    Trial trial = trial(SampleWorkbook.of(row("code", "flag"), row("12345", "true")));

    assertThat(trial.load().columns()).isEqualTo("code text, flag text");
    assertThat(trial.into("code int, flag boolean").load().lines()).containsExactly("12345|true");
  }

  @Test
  void numbersStoredAsTextGetANoteThatNamesTheirType() {
    Trial trial =
        trial(SampleWorkbook.of(row("text", "mixed"), row("1.250,50 €", 1.5), row("3,10 €", "72")));

    assertThat(trial.load().notes())
        .contains("stored as text", "types=text:decimal", "types=mixed:decimal");
    assertThat(trial.with("types=text:decimal,mixed:decimal").load().lines())
        .containsExactly("1250.50|1.5", "3.10|72");
  }

  @Test
  void booleansAndNulls() {
    Trial.Result result =
        trial(
                SampleWorkbook.of(
                        row("id", "b", "n", "t"),
                        row(1, "<c t='b'><v>1</v></c>", "NA", ""),
                        row(2, "<c t='b'><v>false</v></c>", 5, "<c t='s'><v>0</v></c>"),
                        row(3, "<c s='1'/>", "<c><v/></c>", "NA"))
                    .string("<t/>"))
            .load();

    assertThat(result.columns()).isEqualTo("id bigint, b boolean, n bigint, t text");
    assertThat(result.lines())
        .containsExactly("1|true|null|null", "2|false|5|null", "3|null|null|NA");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <r><rPr><b/></rPr><t>Bold</t></r> <r><t xml:space='preserve'> 👍</t></r> | Bold 👍
          <t>東京</t><rPh sb='0' eb='2'><t>トウキョウ</t></rPh><phoneticPr/>       | 東京
          <t>a_x0009_b_x005F_x000D_ _xD83D__xDC4D_ _x0024_1</t>                    | a\tb_x000D_ 👍 $1
          <t>max_x _xD83D_ _x12_</t>                                               | max_x _xD83D_ _x12_
          <t>&lt;a&gt;&#233;<![CDATA[ & b]]><!-- no -->c</t>                       | <a>é & bc
          """)
  void sharedAndInlineTextReadAlike(String xml, String text) {
    SampleWorkbook book =
        column("<c t='s'><v>0</v></c>", "<c t='inlineStr'><is>" + xml + "</is></c>").string(xml);

    assertThat(trial(book).load().lines()).containsExactly(text, text);
  }

  @Test
  void formulaGivesItsStoredResult() {
    SampleWorkbook book =
        SampleWorkbook.of(
            row("n", "t", "empty"),
            row(
                "<c><f>1-1</f><v>0</v></c>",
                "<c t='str'><f t='shared' si='0'/><v>x</v></c>",
                "<c t='str'><f>\"\"</f><v></v></c>"));

    assertThat(trial(book).load().lines()).containsExactly("0|x|null");
  }

  @ParameterizedTest
  @CsvSource({"<c><f>A1*2</f></c>", "<c><f>A1*2</f><v/></c>", "<c t='str'><f>A1*2</f></c>"})
  void formulaWithoutAResultIsABadValue(String cell) {
    trial(column(cell)).refused(Code.INVALID_VALUE, "'=A1*2'", "no stored result", "Excel");
  }

  @Test
  void zeroOfAWriterThatCannotCalculateIsNoResult() {
    String settings = "<calcPr calcId='124519' fullCalcOnLoad='1'/>";
    String zero = "<c><f>A1*2</f><v>0</v></c>";

    trial(column(zero).settings(settings)).refused(Code.INVALID_VALUE, "no stored result");
    assertThat(trial(column("<c><f>2*2</f><v>4</v></c>", zero).settings(settings)).load().lines())
        .containsExactly("4", "0");
  }

  @ParameterizedTest
  @CsvSource({"#DIV/0!, %23DIV/0!", "#N/A, %23N/A", "#NAME?, %23NAME%3F"})
  void errorIsABadValueInAnyColumnThatIsLoaded(String error, String encoded) {
    String cell = "<c t='e'><f>1/0</f><v>" + error + "</v></c>";
    Trial trial = trial(SampleWorkbook.of(row("id", "v"), row(1, 5), row(2, cell), row(3, 6)));

    Problem problem = trial.refused(Code.INVALID_VALUE, "error", "null=" + error);
    assertThat(problem.line()).isEqualTo(3);
    assertThat(problem.column()).isEqualTo("v");
    assertThat(trial.with("null=" + encoded).load().lines())
        .containsExactly("1|5", "2|null", "3|6");
    Trial.Result others = trial.with("max_rejects=1").load();
    assertThat(others.columns()).isEqualTo("id bigint, v bigint");
    assertThat(others.rejects()).extracting(Reject::line).containsExactly(3L);
    trial.with("").into("id int, v text").refused(Code.INVALID_VALUE, error);
    assertThat(trial.into("id int").with("new_columns=ignore").load().rows()).hasSize(3);
  }

  private static String styled(String stored) {
    return "<c s='1'><v>" + stored + "</v></c>";
  }

  private static SampleWorkbook column(String... cells) {
    return SampleWorkbook.of(row("v"), "<row>" + String.join("</row><row>", cells) + "</row>");
  }

  private static Trial trial(SampleWorkbook book) {
    return Trial.of(book.bytes());
  }
}
