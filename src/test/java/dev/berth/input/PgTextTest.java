package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.wire.Code;
import dev.berth.wire.Reject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PgTextTest {
  private static final String TABLE = "id int, note text";

  private static Trial dump(String text) {
    return Trial.of(text).with("format=pgtext").into(TABLE);
  }

  @Test
  void escapesAreUndone() {
    String file =
        "1\ta\\tb\\nc\\rd\\\\n\n2\t\\N\n3\t\n4\t\\\\N\n5\t\\101\\x42\\q\\v\n6\t\"x\n7\t=\"1\"\n\\.\n\n";

    assertThat(dump(file).load().column(1))
        .containsExactly("a\tb\nc\rd\\n", null, "", "\\N", "ABq\u000B", "\"x", "=\"1\"");
  }

  @Test
  void mysqlLeavesTheCharacterAfterItsBackslash() {
    String rows = "1\ta\\\tb\\\nc\rd\n2\te\r\n".repeat(5000);
    Trial.Result result = dump(rows + "x\\\\\ty").with("format=pgtext&max_rejects=1").load();

    assertThat(result.column(1)).hasSize(10_000).containsOnly("a\tb\nc\rd", "e\r");
    assertThat(result.rejects())
        .extracting(Reject::line, Reject::text)
        .containsExactly(tuple(15_001L, "x\\\\\ty"));
  }

  @Test
  void everyLineIsARow() {
    assertThat(dump("\na\n \n\\N\n\n").into("note text").load().column(0))
        .containsExactly("", "a", " ", null, "");
    assertThat(dump("\t\nx\t1\nTotal\t1\n").into("a text, b text").load().rows()).hasSize(3);
  }

  @Test
  void layoutOptionsApply() {
    Trial trial = dump("junk\r\nid|note\r\n# c\r\n1|a\\|b\r\n2\r\nend\r\n");
    String options = "skip_rows=1&header=true&delimiter=|&comment=%23&short_rows=pad&skip_footer=1";

    assertThat(trial.with("format=pgtext&" + options).load().column(1))
        .containsExactly("a|b", null);
    trial.with("format=pgtext&quote='").refused(Code.BAD_REQUEST, "quote");
  }

  @Test
  void headerAndRowsAfterTheEndNeedAnOption() {
    assertThat(dump("id\tnote\n1\ta\n").following("header=true").lines()).containsExactly("1|a");
    assertThat(dump("1\ta\n\\.\n\nVACUUM;\n").following("skip_footer=1").rows()).hasSize(1);
  }

  @Test
  void rowsAreLimited() {
    Trial trial = dump("1\t" + "a\\n".repeat(50_000) + "\n");

    assertThat(trial.load().column(1)).containsExactly("a\n".repeat(50_000));
    trial.within(new ReadLimits(1 << 30, 100_000, 10, 10)).refused(Code.TOO_LARGE, "line 1");
    trial.within(new ReadLimits(1 << 30, 1 << 20, 1, 10)).refused(Code.TOO_LARGE, "columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\nb", "C:\\\\tmp", "\\N", "a\\\nb"})
  void dumpWithoutItsOptionIsRefused(String value) {
    for (int rows : new int[] {2, 20_000}) {
      Trial trial = Trial.of("1\tplain\n".repeat(rows) + "2\t" + value + "\n").into(TABLE);

      trial.refused(Code.MALFORMED_INPUT, rows == 2 ? "format=pgtext" : "header=false");
      assertThat(trial.with("header=false").following("format=pgtext").rows()).hasSize(rows + 1);
    }
  }

  @Test
  void backslashesOfOtherFilesStay() {
    assertThat(Trial.of("1\tC:\\temp\\new\n").with("header=false").load().column(1))
        .containsExactly("C:\\temp\\new");
    assertThat(Trial.of("1\ta\\nb\n").with("header=false").following("escape=none").column(1))
        .containsExactly("a\\nb");
    assertThat(Trial.of("1\t\\N\n2\tAna\n").with("header=false").following("null=\\N").column(1))
        .containsExactly(null, "Ana");
    assertThat(Trial.of("id\twho\n1\tCORP\\tom\n").load().notes()).contains("format=pgtext");
  }
}
