package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.berth.input.source.Scratch;
import dev.berth.table.RowSink;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for files of every format: detection, limits, and the life of a reading. */
class ReadingTest {
  private static final byte[] CSV = "id,name\n1,Ana\n".getBytes(UTF_8);
  private static final ReadLimits SMALL = new ReadLimits(100_000, 1000, 5, 3);

  @Test
  void compressedTextLoadsLikePlain() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(SampleCodecs.gzip(CSV));
    members.write(SampleCodecs.gzip("2,Bo\n".getBytes(UTF_8)));
    Body trickle = new BytesBody(ByteBuffer.wrap(members.toByteArray()), 1);

    assertThat(Trial.of(trickle).load().lines()).containsExactly("1|Ana", "2|Bo");
    assertThat(Trial.of(Zstd.compress(CSV)).load().lines()).containsExactly("1|Ana");
  }

  @Test
  void archiveCutShortIsRefused() throws IOException {
    byte[] rows = ("n\n" + "1234567\n".repeat(50_000)).getBytes(UTF_8);
    for (byte[] file : List.of(SampleCodecs.gzip(rows), Zstd.compress(rows))) {
      Trial.of(Arrays.copyOf(file, file.length - 2)).refused(Code.MALFORMED_INPUT, "cut short");
    }
  }

  @Test
  void foreignFileIsNamed() {
    Trial.of("%PDF-1.7").sentAs("text/csv").refused(Code.UNSUPPORTED_FORMAT, "PDF");
    Trial.of("<!DOCTYPE html><p>Sign in").refused(Code.UNSUPPORTED_FORMAT, "HTML");
    Trial.of("id,name\n".getBytes(UTF_16LE)).refused(Code.UNSUPPORTED_FORMAT, "encoding=");
  }

  @Test
  void optionOutranksContentTypeWhichOutranksTheFirstBytes() {
    Trial trial = Trial.of("{\"a\":1}\n{\"a\":2}\n");

    assertThat(trial.sentAs("application/x-www-form-urlencoded").load().lines())
        .containsExactly("1", "2");
    assertThat(trial.sentAs("Text/CSV; charset=utf-8").load().lines()).containsExactly("{\"a\":2}");
    assertThat(trial.with("format=ndjson").load().lines()).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[id],[name]", "{id},name", "PAR1,PAR2"})
  void headerThatResemblesAnotherFormatIsCsv(String header) {
    assertThat(Trial.of(header + "\n1,Ana\n").load().lines()).containsExactly("1|Ana");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"// export\n", "# a\r\n# b, c\r\n", "/* a\n b */ ", "-- a\n", "```json\n"})
  void whatStandsAboveJsonIsNamed(String above) {
    String cause = (above.startsWith("`") ? "a Markdown fence" : "a comment") + " on line 2";
    for (String json :
        List.of(
            "{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4}\n",
            "[{\"a\": 1, \"b\": \"x\", \"c\": 3}]",
            "[\n  {\n    \"a\": 1,\n    \"b\": 2\n  }\n]\n")) {
      Trial trial = Trial.of("\n" + above + json);

      trial.refused(Code.MALFORMED_INPUT, "looks like JSON", cause);
      trial.sentAs("application/json").refused(Code.MALFORMED_INPUT, "looks like JSON", cause);
    }
  }

  @Test
  void csvThatResemblesJsonBelowACommentLoads() {
    assertThat(Trial.of("#tags\n{\"a\":1}\n[2]\n").load().lines())
        .containsExactly("{\"a\":1}", "[2]");
    assertThat(Trial.of("#doc;n\n{\"a\":1,\"b\":2};5\n").load().lines())
        .containsExactly("{\"a\":1,\"b\":2}|5");
  }

  @Test
  void noRowsNeedLeaveToCreateOrEmptyATable() {
    Trial.of("").into("a int").refused(Code.MALFORMED_INPUT, "empty");
    Trial.of("a\n").refused(Code.MALFORMED_INPUT, "allow_empty");
    Trial.of("a\nx\n")
        .with("mode=replace&max_rejects=1")
        .into("a int")
        .refused(Code.MALFORMED_INPUT, "allow_empty");
    assertThat(Trial.of("a\n").with("allow_empty").load().columns()).isEqualTo("a text");
    assertThat(Trial.of("a\n").into("a int").load().rows()).isEmpty();
    assertThat(Trial.of("").with("mode=replace&allow_empty").into("a int").load().columns())
        .isEqualTo("a bigint");
  }

  @Test
  void countIsChecked() {
    assertThat(Trial.of(CSV).with("expect_rows=1").load().rows()).hasSize(1);
    Trial.of(CSV).with("expect_rows=2").refused(Code.MALFORMED_INPUT, "1 row, but expect_rows");
    Trial.of("a\n1\n2\n").with("expect_rows=1").refused(Code.MALFORMED_INPUT, "holds 2 rows,");
  }

  @Test
  void eachLimitIsRefused() throws IOException {
    String deep = "[".repeat(4) + "]".repeat(4);
    for (String file :
        List.of(
            "a\n" + "x".repeat(1001),
            "a\n\"" + "x\n".repeat(40_000),
            "a,b,c,d,e,f\n1,2,3,4,5,6\n",
            "a;b;c;d;e;f;g\n1;2;3;4;5;6;7\n",
            "{\"a\":\"" + "x".repeat(1001) + "\"}",
            "{\"a\":1,\"b\":1,\"c\":1}\n{\"d\":1,\"e\":1,\"f\":1}",
            "{\"a\":" + deep + "}")) {
      Trial.of(file).with("max_rejects=9").within(SMALL).refused(Code.TOO_LARGE, "limit");
    }
    Trial.of("a\n" + deep).into("a json").within(SMALL).refused(Code.TOO_LARGE, "limit");
    byte[] bomb = SampleCodecs.gzip("\n".repeat(1_000_000).getBytes(UTF_8));
    Trial.of(bomb).within(SMALL).refused(Code.TOO_LARGE, "decompressed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,\"%s\"\n", "{\"a\":1,\"b\":\"%s\"}"})
  void rowNearTheLimitLoads(String template) {
    String value = "x".repeat((1 << 20) - 20);

    Trial trial =
        Trial.of(template.replace("%s", value)).within(new ReadLimits(1 << 30, 1 << 20, 5, 3));

    assertThat(trial.load().column(1)).containsExactly(value);
  }

  @ParameterizedTest
  @EnumSource(SampleFiles.Type.class)
  void failuresOfTheBodyAndTheSinkPassUnchanged(SampleFiles.Type type, @TempDir Path folder)
      throws IOException {
    Body file = new BytesBody(RandomTable.of(1, 3000).as(type, folder));
    RuntimeException failure = new UncheckedIOException(new IOException("The client left"));
    long middle = file.size() / 2;
    Body breaking =
        new Body() {
          @Override
          public int read(long position, byte[] into, int offset, int length) {
            if (position <= middle && position + length > middle) {
              throw failure;
            }
            return file.read(position, into, offset, length);
          }

          @Override
          public long size() {
            assertThat(type)
                .as("a format that needs the size")
                .isIn(SampleFiles.Type.PARQUET, SampleFiles.Type.XLSX);
            return file.size();
          }

          @Override
          public void checkCancelled() {}

          @Override
          public Scratch newScratch() {
            return file.newScratch();
          }
        };
    RowSink failing =
        row -> {
          throw failure;
        };

    assertThatThrownBy(() -> Trial.of(breaking).load()).isSameAs(failure);
    assertThatThrownBy(() -> Trial.of(file).open().copyTo(failing, reject -> {})).isSameAs(failure);
  }

  @Test
  void firstPlanReadsLittleAndEveryPassGivesTheSame() {
    String file = "n\nNA\n" + "1234567\n".repeat(50_000);
    try (Reading reading = Trial.of(file).open()) {
      reading.plan();
      assertThat(reading.position()).isLessThan(file.length() / 10);

      Tally first = reading.copyTo(row -> {}, reject -> {});

      assertThat(reading.copyTo(row -> {}, reject -> {})).isEqualTo(first);
      assertThat(reading.position()).isEqualTo(file.length());
    }
  }

  @Test
  void badValueForAnExistingTableFailsWithoutASurvey() {
    try (Reading reading = Trial.of("n\n" + "1\n".repeat(5000) + "x\n").into("n int").open()) {
      assertThatThrownBy(() -> reading.copyTo(row -> {}, reject -> {}))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("Line 5002");
    }
  }
}
