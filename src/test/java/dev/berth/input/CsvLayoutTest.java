package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.wire.Code;
import dev.berth.wire.Reject;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest {
  private static final String CLEAN = "id,name\n1,Zoë\n2,Bo\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\r\n1,Zoë\r\n2,Bo",
        "id,name\r1,Zoë\r2,Bo\r",
        "id\tname\n1\tZoë\n2\tBo\n",
        "id|name\n1|Zoë\n2|Bo\n",
        "\"id\";\"name\"\n\"1\";\"Zoë\"\n\"2\";\"Bo\"\n",
        "\n\nid,name\n\n1,Zoë\n , \n2,Bo\n\n\n",
        "id, name\n1, \"Zoë\"\n2, Bo\n",
        "id,name,,\n1,Zoë,,\n2,Bo,,\n",
        "\"sep=|\"\r\nid|name\r\n1|Zoë\r\n2|Bo\r\n"
      })
  void fileAsPeopleSaveItLoadsLikeACleanOne(String file) {
    Trial.Result result = Trial.of(file).load();

    assertThat(result.columns()).isEqualTo("id bigint, name text");
    assertThat(result.lines()).containsExactly("1|Zoë", "2|Bo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void byteOrderMarkNamesTheEncoding(String charset) {
    byte[] file = ("\uFEFF" + CLEAN + "3," + "👍".repeat(5000)).getBytes(Charset.forName(charset));

    assertThat(Trial.of(file).load().column(1)).containsExactly("Zoë", "Bo", "👍".repeat(5000));
  }

  @Test
  void badBytesAreLocatedAndNameTheOption() {
    assertThat(
            Trial.of(CLEAN.getBytes(ISO_8859_1))
                .refused(Code.MALFORMED_INPUT, "windows-1252")
                .line())
        .isEqualTo(2);
    Trial.of("né,b\n1,2\n".getBytes(ISO_8859_1)).refused(Code.MALFORMED_INPUT, "windows-1252");
    Trial.of(CLEAN).with("encoding=us-ascii").refused(Code.MALFORMED_INPUT, "US-ASCII");
  }

  @Test
  void separatorInsideValuesDoesNotMislead() {
    assertThat(Trial.of("a;b\n1,5;2,5\n3,5;4,5\n").load().lines())
        .containsExactly("1.5|2.5", "3.5|4.5");
    assertThat(Trial.of("id,tags\n1,a;b;c\n2,d;e;f\n").load().column(1))
        .containsExactly("a;b;c", "d;e;f");
    assertThat(Trial.of("note\na;b\nc\nd\n").load().column(0)).containsExactly("a;b", "c", "d");
  }

  @Test
  void twoSeparatorsThatFitAlikeAreRefused() {
    Trial trial = Trial.of("a,b;c\nx,y;z\n");

    trial.refused(Code.MALFORMED_INPUT, "delimiter");
    assertThat(trial.with("delimiter=;").load().lines()).containsExactly("x,y|z");
  }

  @Test
  void optionsSetTheDialect() {
    assertThat(Trial.of("a§b\n1§é\n").with("delimiter=§").load().lines()).containsExactly("1|é");
    assertThat(Trial.of("a,b\n1,'x,''y'\n").with("quote='").load().lines())
        .containsExactly("1|x,'y");
    assertThat(Trial.of("a\tb\n1\t\"x\" y\n").with("quote=none").load().lines())
        .containsExactly("1|\"x\" y");
    assertThat(Trial.of("a,b\n1,\"x\\\"y\\\\\"\n2,c\\,d\\n\n").with("escape=\\").load().column(1))
        .containsExactly("x\"y\\", "c,d\\n");
  }

  @Test
  void quoteInsideAnUnquotedFieldIsText() {
    assertThat(Trial.of("id,size\n1,5\" nail\n").load().column(1)).containsExactly("5\" nail");
  }

  @Test
  void textAfterAClosingQuoteIsLocated() {
    assertThat(Trial.of(CLEAN + "3,\"a\"b\n").refused(Code.MALFORMED_INPUT, "quote=none").line())
        .isEqualTo(4);
  }

  @Test
  void carriageReturnInsideQuotesIsText() {
    assertThat(Trial.of("note\n\"a\rb\"\nc\n").load().column(0)).containsExactly("a\rb", "c");
  }

  @Test
  void blankLineBetweenRowsOfOneColumnIsNull() {
    assertThat(Trial.of("n\n\n1\n\n\n2\n\n").load().column(0))
        .containsExactly(null, "1", null, null, "2");
    assertThat(
            Trial.of("n\n1\n\n\n2\n")
                .into("n int not null")
                .refused(Code.CONSTRAINT_VIOLATION)
                .line())
        .isEqualTo(3);
  }

  @Test
  void titlesAreSkippedWithANote() {
    Trial.Result result = Trial.of("Sales;;\nMade today, by hand\n;;\nid;name;n\n1;Ana;2\n").load();

    assertThat(result.lines()).containsExactly("1|Ana|2");
    assertThat(result.notes()).contains("line 1", "line 2");
  }

  @Test
  void skippedLinesStillCount() {
    Trial trial = Trial.of("Sales\r\nid;name\r\n1;Ana\r\n2\r\n3;Cy\r\n");

    trial.refused(Code.MALFORMED_INPUT);
    assertThat(trial.with("skip_rows=1&max_rejects=1").load().rejects())
        .extracting(Reject::line)
        .containsExactly(4L);
  }

  @Test
  void firstRowThatReadsAsDataNeedsAnOption() {
    Trial trial = Trial.of("country,2026\nDE,1\nFR,2\n");

    trial.refused(Code.MALFORMED_INPUT, "header=true");
    assertThat(trial.with("header=true").load().columns()).isEqualTo("country text, 2026 bigint");
    assertThat(trial.with("header=false").load().columns())
        .isEqualTo("column_1 text, column_2 bigint");
    assertThat(trial.with("").into("country text, 2026 int").load().rows()).hasSize(2);
  }

  @Test
  void fileWithoutAHeaderFillsTheTableInOrder() {
    Trial.Result result = Trial.of("1,Ana\n").with("header=false").into("id int, name text").load();

    assertThat(result.columns()).isEqualTo("id bigint, name text");
    assertThat(result.lines()).containsExactly("1|Ana");
  }

  @Test
  void givenNamesNeverCostARowSilently() {
    assertThat(Trial.of("1,Ana\n2,Bo\n").with("columns=n,who").load().rows()).hasSize(2);
    assertThat(Trial.of(CLEAN).with("columns=n,who").load().notes()).contains("Skipped line 1");
    Trial.of("a,b\nc,d\n").with("columns=x,y").refused(Code.MALFORMED_INPUT, "header=false");
    Trial.of(CLEAN).with("columns=n&header=true").refused(Code.SCHEMA_MISMATCH, "columns");
  }

  @Test
  void rejectsKeepTheirLineAndText() {
    Trial.Result result =
        Trial.of("id,name\nx,\"a \"\"b\"\"\"\n2\n3,Cy\n")
            .with("max_rejects=2")
            .into("id int, name text")
            .load();

    assertThat(result.lines()).containsExactly("3|Cy");
    assertThat(result.rejects())
        .extracting(Reject::line, Reject::column, Reject::text)
        .containsExactly(tuple(2L, "id", "x,\"a \"\"b\"\"\""), tuple(3L, null, "2"));
    assertThat(result.tally().rowsRead()).isEqualTo(3);
  }

  @Test
  void firstBadRowIsTheOneReported() {
    assertThat(
            Trial.of("a,b\nx,1\n2\n3,4\n").into("a int, b int").refused(Code.INVALID_VALUE).line())
        .isEqualTo(2);
  }
}
