package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.wire.Code;
import dev.berth.wire.Reject;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotes, escapes and formulas in delimited text. */
class QuotingTest {
  @Test
  void separatorMayHaveSeveralCharacters() {
    Trial trial = Trial.of("id@@@to\n" + "1@@@a@b\n2@@@\"x@@@y\"\n".repeat(3000));

    assertThat(trial.with("delimiter=@@@").load().lines())
        .hasSize(6000)
        .containsOnly("1|a@b", "2|x@@@y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "|", ";"})
  void strayQuotesSwallowNoRows(String separator) {
    for (String last : new String[] {"3,Single 12\",1992\n", "3,Single,12\"\n", "3,\"Help,1\n"}) {
      for (int plain : new int[] {1, 9000}) {
        String rows = "2,Plain,1991\n".repeat(plain);
        String file = "id,title,year\n" + rows + "1,\"Open road,1990\n" + rows + last + rows;
        Trial trial = Trial.of(file.replace(",", separator));

        assertThat(trial.with("max_rejects=5").refused(Code.MALFORMED_INPUT).line())
            .isEqualTo(plain + 2);
        assertThat(trial.with("").following("quote=none").rows()).hasSize(3 * plain + 2);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"top\nbottom", "a\tb\nc", "if x:\n\treturn", "a\n\nb\tc\nd"})
  void quotedLinesAreOneField(String value) {
    assertThat(Trial.of("id\tnote\n1\t\"" + value + "\"\n").load().column(1))
        .containsExactly(value);
  }

  @Test
  void namedQuoteIsNeverStray() {
    assertThat(Trial.of("id\tnote\n1\t\"a\n2\tb\"\n").following("quote=\"").column(1))
        .containsExactly("a\n2\tb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void escapedLineBreakIsPartOfTheValue(String end) {
    String rows = "1,\"a\\\nb\"\n2,c\\\nd\n".repeat(2000);
    Trial trial =
        Trial.of(("id,note\n" + rows + "x,y\n").replace("\n", end)).into("id int, note text");
    Trial.Result result = trial.with("escape=\\&max_rejects=1").load();

    assertThat(result.column(1)).hasSize(4000).containsOnly("a" + end + "b", "c" + end + "d");
    assertThat(result.rejects()).extracting(Reject::line).containsExactly(8002L);
  }

  @ParameterizedTest
  @ValueSource(strings = {",\n", ",\r\n", ",\r", ", \n", "@@@\n", "@@@\r"})
  void textAfterAClosingQuoteIsSetAside(String dialect) {
    String separator = dialect.replaceAll("[\r\n]", "");
    String rows = "1,\"Bo\nlt\"\n".repeat(700) + "2,\"12\" pipe\"\n";
    String end = dialect.substring(separator.length());
    String file =
        ("id,item\n" + rows.repeat(5) + "3,Nut").replace(",", separator).replace("\n", end);
    Trial.Result result =
        Trial.of(file).with("max_rejects=5&delimiter=" + separator.strip()).load();

    assertThat(result.lines()).hasSize(3501).containsOnly("1|Bo" + end + "lt", "3|Nut");
    assertThat(result.rejects())
        .extracting(Reject::line)
        .isEqualTo(LongStream.rangeClosed(1, 5).map(n -> 1 + 1401 * n).boxed().toList());
    assertThat(result.rejects())
        .extracting(Reject::text)
        .containsOnly("2" + separator + "\"12\" pipe\"");
  }

  @Test
  void brokenRowIsSetAsideWhole() {
    String wide = "4,\"a\"" + "b".repeat(30_000) + ",6";
    Trial trial = Trial.of("id,note,n\n1,\"a\nb\" c,5\n2,d,6\n" + wide + "\n5,e,7\n6,\"f\"g,8");
    Trial.Result result = trial.with("max_rejects=3").load();

    assertThat(result.column(0)).containsExactly("2", "5");
    assertThat(result.rejects())
        .extracting(Reject::line, Reject::text)
        .containsExactly(tuple(2L, "1,\"a\nb\" c,5"), tuple(5L, wide), tuple(7L, "6,\"f\"g,8"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2,\"Open\n3,\"Nut\"\n", "2,\"say \"hi\" and\n3, go\"\n"})
  void brokenRowWithoutAClearEndFailsTheLoad(String rows) {
    Trial trial = Trial.of("id,item\n1,Bolt\n" + rows).with("max_rejects=9");

    assertThat(trial.refused(Code.MALFORMED_INPUT, "quote=none").line()).isEqualTo(3);
  }

  @Test
  void formulaOfOneStringIsThatText() {
    String rows =
        "=\"00417\",\"=\"\"417\"\"\",=\"2027-01-02\",=\"a\"\"b\",=\"a\"&\"b\",=A1,=\"\"\n";
    Trial.Result result = Trial.of("a,b,c,d,e,f,g\n" + rows.repeat(3000)).load();

    assertThat(result.columns())
        .isEqualTo("a text, b text, c text, d text, e text, f text, g text");
    assertThat(result.lines()).containsOnly("00417|417|2027-01-02|a\"b|=\"a\"&\"b\"|=A1|");
    assertThat(Trial.of("n\n" + "1\n".repeat(2000) + "=\"2\"\n").load().columns())
        .isEqualTo("n text");
    assertThat(Trial.of("n\n=\"17\"\n").into("n int").load().lines()).containsExactly("17");
  }
}
