package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {

  @Test
  void stringsSuggestDatesButNeitherNumbersNorBooleans() {
    Trial.Result result =
        Trial.of("{\"a\":\"12\",\"b\":\"true\",\"c\":\"2027-01-31\",\"d\":true,\"e\":1.50}").load();

    assertThat(result.columns()).isEqualTo("a text, b text, c date, d boolean, e decimal");
    assertThat(result.lines()).containsExactly("12|true|2027-01-31|true|1.50");
  }

  @Test
  void anyValueGoesWhereItFits() {
    Trial.Result result =
        Trial.of(
                "{\"a\":\"1,5\",\"b\":1.234,\"c\":1.50,\"d\":{\"x\": 1},\"e\":[\"x\"],\"f\":\"x\"}")
            .with("decimal=comma")
            .into("a decimal, b decimal, c text, d text, e text[], f json")
            .load();

    assertThat(result.lines()).containsExactly("1.5|1.234|1.50|{\"x\": 1}|{\"x\"}|\"x\"");
  }

  @Test
  void oneNestedValueMakesTheColumnJson() {
    Trial.Result result = Trial.of("{\"v\":1}\n{\"v\":\"a\"}\n{\"v\":[1e2]}\n").load();

    assertThat(result.columns()).isEqualTo("v json");
    assertThat(result.column(0)).containsExactly("1", "\"a\"", "[1e2]");
  }

  @Test
  void nestedValueThatADatabaseWouldChangeStaysText() {
    assertThat(Trial.of("{\"v\":{\"a\":1,\"a\":2}}").load().columns()).isEqualTo("v text");
  }

  @Test
  void lateKeyGetsItsColumn() {
    Trial trial = Trial.of("{\"ID\":1}\n".repeat(1100) + "{\"id\":\"x\"}\n");

    assertThat(trial.load().columns()).isEqualTo("id_2 bigint, id text");
    trial.into("id text").refused(Code.SCHEMA_MISMATCH, "'ID'");
  }

  @Test
  void columnThatOnlyALateObjectHasIsNotMissing() {
    Trial trial = Trial.of("{\"a\":1}\n".repeat(1100) + "{\"b\":2}\n").with("mode=replace");

    assertThat(trial.into("a int, b int").load().lines()).endsWith("1|null", "null|2");
  }

  @Test
  void brokenLinesAreSetAsideAndTheRestIsRead() {
    String file =
        "{\"a\":1}\n{\"a\":2\n{\"a\":3}\r\nnope\n7\n{\"a\":4,\"a\":5}\n{\"z\":\n\n{\"a\":6}\n{\"a\"";

    Trial.Result result = Trial.of(file).with("max_rejects=9").load();

    assertThat(result.lines()).containsExactly("1", "3", "6");
    assertThat(result.rejects())
        .extracting(reject -> reject.line() + " " + reject.text())
        .containsExactly(
            "2 {\"a\":2", "4 nope", "5 7", "6 {\"a\":4,\"a\":5}", "7 {\"z\":", "10 {\"a\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[{\"a\":1},\n{\"a\":2", "[{\"a\":1}\n", "[{\"a\":1}]\n[]", "[{\"a\":1},\n]"})
  void brokenArrayFailsWhateverTheRejects(String file) {
    assertThat(Trial.of(file).with("max_rejects=9").refused(Code.MALFORMED_INPUT).line())
        .isEqualTo(2);
  }

  @Test
  void linesAreCountedThroughALongArray() {
    String file = "[\n" + "{\"a\":\n1},\n".repeat(60_000) + "{\"a\":\"x\"}]";

    assertThat(Trial.of(file).into("a int").refused(Code.INVALID_VALUE).line()).isEqualTo(120_002);
  }

  @Test
  void escapesThatAreNoTextAreRefused() {
    Trial.of("{\"a\":\"\\u0000\"}").refused(Code.INVALID_VALUE, "NUL");
    Trial.of("{\"a\":\"\\ud83d!\"}").refused(Code.INVALID_VALUE, "surrogate");
    assertThat(Trial.of("{\"a\":\"\\ud83d\\udc4d\\u00e9\"}").load().lines()).containsExactly("👍é");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Zo\u00eb", "\u00c0\u00af"})
  void badBytesNameTheEncodingOption(String bytes) {
    Trial.of(("{\"a\":\"" + bytes + "\"}").getBytes(ISO_8859_1))
        .refused(Code.MALFORMED_INPUT, "encoding=");
  }

  @Test
  void keysMayComeInAnyOrderAndSpelling() {
    String file = "{\"a\\u0000\":1,\"é\":2}\n{\"\\u00e9\" : 3 , \"a\\u0000\":4}\n{\"a\\u0000\":5}";

    Trial.Result result = Trial.of(file).load();

    assertThat(result.plan().sources()).containsExactly("a\uFFFD", "é");
    assertThat(result.lines()).containsExactly("1|2", "4|3", "5|null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\ud800", "\\udc00", "\u00ed\u00a0\u0080"})
  void keyThatIsNoTextIsRefused(String key) {
    String row = "{\"" + key + "\":1,\"b\":2}\n";

    Trial.of(row.repeat(2).getBytes(ISO_8859_1)).refused(Code.MALFORMED_INPUT);
  }

  @Test
  void enormousNumberIsRefused() {
    Trial.of("{\"a\":" + "9".repeat(2_000_000) + "}").refused(Code.TOO_LARGE, "number");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1500})
  void nanAndInfinityMakeANewColumnDouble(int before) {
    String last = "{\"v\":NaN}{\"v\":Infinity}{\"v\":-Infinity}{\"v\":0.00012345678901234567}";
    Trial trial = Trial.of("{\"v\":1}\n".repeat(before) + last);

    assertThat(trial.load().columns()).isEqualTo("v double");
    assertThat(trial.load().lines())
        .endsWith("NaN", "Infinity", "-Infinity", "1.2345678901234567E-4");
    assertThat(trial.into("v real").load().lines()).contains("NaN", "Infinity", "-Infinity");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"9007199254740993", "0.123456789012345678901", "1e999", "1e-999", "\"7\"", "true"})
  void nanMakesNoDoubleOfAValueThatItWouldChange(String other) {
    String row = "{\"v\":" + other + "}\n";
    String nans = "{\"v\":NaN}\n".repeat(1500);

    assertThat(Trial.of(row + nans).load().columns()).isEqualTo("v text");
    assertThat(Trial.of(nans + row).load().columns()).isEqualTo("v text");
  }

  @Test
  void nanThatStandsForNoValueIsNamed() {
    Trial trial = Trial.of("[{\"v\":1},{\"v\":NaN}]");

    assertThat(Trial.of("{\"v\":\"NaN\"}").load().columns()).isEqualTo("v text");
    assertThat(trial.into("v text").load().notes()).contains("null=NaN");
    trial.into("v int").refused(Code.INVALID_VALUE, "null=NaN");
    trial.into("v json").refused(Code.INVALID_VALUE, "null=NaN");
    assertThat(trial.with("null=NaN").load().lines()).containsExactly("1", "null");
  }

  @Test
  void nestedNanNeverEntersAJsonColumn() {
    Trial trial = Trial.of("{\"v\":{\"x\":NaN}}");

    assertThat(trial.load().columns()).isEqualTo("v text");
    trial.into("v json").refused(Code.INVALID_VALUE, "not valid JSON");
    assertThat(trial.into("v_x double").with("flatten=true").load().lines()).containsExactly("NaN");
  }

  @Test
  void emptyArrayIsNoRows() {
    assertThat(Trial.of("[]").into("a int").load().rows()).isEmpty();
    Trial.of("[]").into("a int").with("mode=replace").refused(Code.MALFORMED_INPUT, "allow_empty");
    Trial.of("[]").refused(Code.MALFORMED_INPUT, "no columns");
  }
}
