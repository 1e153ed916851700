package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.berth.wire.Code;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
  private static final String NESTED =
      """
      required int32 id;
      optional group tags (LIST) { repeated group list { optional binary element (STRING); } }
      optional group sizes (MAP) {
        repeated group key_value { required int32 key; optional group value { optional double x; } }
      }
      repeated int32 old;
      """;

  @TempDir Path folder;

  private byte[] write(
      String fields,
      int rows,
      UnaryOperator<ExampleParquetWriter.Builder> settings,
      ObjIntConsumer<Group> filler)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    Path file = folder.resolve("file.parquet");
    try (ParquetWriter<Group> out =
        settings.apply(SampleFiles.parquetWriter(file, schema)).build()) {
      for (int i = 0; i < rows; i++) {
        Group row = new SimpleGroup(schema);
        filler.accept(row, i);
        out.write(row);
      }
    }
    return Files.readAllBytes(file);
  }

  private byte[] oneRow(String fields, Consumer<Group> filler) throws IOException {
    return write(fields, 1, settings -> settings, (row, i) -> filler.accept(row));
  }

  @Test
  void bytesThatAreNoTextAreNotBlamedOnAnEncoding() throws IOException {
    Binary bytes = Binary.fromConstantByteArray(new byte[] {(byte) 0xE9});
    Trial trial = Trial.of(oneRow("required binary s (STRING);", row -> row.add("s", bytes)));

    assertThat(trial.into("s text").refused(Code.MALFORMED_INPUT, "binary column").detail())
        .doesNotContain("encoding=");
  }

  /** pandas gives a column the type null in a part where it has no values. */
  @Test
  void partsWhoseTypesDifferKeepTheirTextAndBytes() throws IOException {
    byte[] first =
        oneRow(
            "required int32 code; required float x; optional int32 zip (UNKNOWN); optional int32 raw (UNKNOWN); required int64 n;",
            row -> row.append("code", 7).append("x", 0.5f).append("n", 1L));
    byte[] second =
        oneRow(
            "required binary code (STRING); required double x; required binary zip (STRING); required binary raw; required double n;",
            row ->
                row.append("code", "NA")
                    .append("x", 1.5)
                    .append("zip", "12")
                    .append("raw", Binary.fromConstantByteArray(new byte[] {-1}))
                    .append("n", 2.5));

    Trial.Result result = Trial.ofFiles(".parquet", List.of(first, second)).load();

    assertThat(result.columns()).isEqualTo("code text, x double, zip text, raw binary, n decimal");
    assertThat(result.rows()).extracting(row -> row.get(0)).containsExactly("7", "NA");
  }

  private static void fillNested(Group row, int i) {
    row.add("id", i);
    if (i % 3 == 1) {
      row.addGroup("tags");
      row.addGroup("sizes");
    } else if (i % 3 == 2) {
      Group tags = row.addGroup("tags");
      tags.addGroup("list").add("element", "a\"" + i);
      tags.addGroup("list");
      Group sizes = row.addGroup("sizes");
      sizes.addGroup("key_value").append("key", 1).addGroup("value").add("x", 0.5);
      sizes.addGroup("key_value").append("key", 2);
      row.append("old", 7).append("old", 8);
    }
  }

  private static String nestedLine(int i) {
    return i
        + switch (i % 3) {
          case 0 -> "|null|null|[]";
          case 1 -> "|[]|{}|[]";
          default -> "|[\"a\\\"" + i + "\",null]|{\"1\":{\"x\":0.5},\"2\":null}|[7,8]";
        };
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
  void nestedValuesBecomeJsonAcrossPagesAndRowGroups(CompressionCodecName codec)
      throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      byte[] file =
          write(
              NESTED,
              500,
              settings ->
                  settings
                      .withCompressionCodec(codec)
                      .withWriterVersion(version)
                      .withPageRowCountLimit(40)
                      .withRowGroupRowCountLimit(200),
              ParquetTest::fillNested);

      Trial.Result result = Trial.of(file).load();

      assertThat(result.columns()).isEqualTo("id bigint, tags json, sizes json, old json");
      assertThat(result.lines())
          .isEqualTo(IntStream.range(0, 500).mapToObj(ParquetTest::nestedLine).toList());
    }
  }

  @Test
  void keepsItsOwnTypes() throws IOException {
    byte[] file =
        oneRow(
            """
            required binary code (STRING); required int32 u (INTEGER(32,false));
            required int64 big (INTEGER(64,false)); required int32 price (DECIMAL(5,2));
            required float f; required int96 legacy; required int32 t (TIME(MILLIS,true));
            required binary raw; required fixed_len_byte_array(2) half (FLOAT16);
            """,
            row ->
                row.append("code", "12")
                    .append("u", -1)
                    .append("big", -1L)
                    .append("price", -150)
                    .append("f", 0.5f)
                    .append("legacy", new NanoTime(2_440_589, 1000))
                    .append("t", 1500)
                    .append("raw", "A")
                    .append("half", Binary.fromConstantByteArray(new byte[] {0, (byte) 0xBE})));

    Trial.Result result = Trial.of(file).load();

    assertThat(result.columns())
        .isEqualTo(
            "code text, u bigint, big decimal, price decimal, f double, legacy timestamptz, t time, raw binary, half double");
    assertThat(result.lines())
        .containsExactly(
            "12|4294967295|18446744073709551615|-1.50|0.5|1970-01-02T00:00:00.000001Z|00:00:01.5|\\x41|-1.5");
  }

  @Test
  void legacyTimestampIsAnInstantInEveryTimezone() throws IOException {
    byte[] file = oneRow("required int96 at;", row -> row.add("at", new NanoTime(2_440_589, 0)));
    Trial trial = Trial.of(file).with("timezone=Asia/Tokyo");

    assertThat(trial.into("at timestamptz").load().lines()).containsExactly("1970-01-02T00:00:00Z");
    assertThat(trial.into("at timestamp").load().lines()).containsExactly("1970-01-02T09:00:00");
  }

  @Test
  void intervalIsDecoded() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    Binary value = Binary.fromConstantByteArray(bytes.putInt(14).putInt(2).putInt(63_004).array());
    byte[] file =
        oneRow("required fixed_len_byte_array(12) v (INTERVAL);", row -> row.add("v", value));

    assertThat(Trial.of(file).load().lines()).containsExactly("P14M2DT1M3.004S");
  }

  @Test
  void durationKeepsTheUnitThatArrowGivesIt() throws IOException {
    byte[] file =
        write(
            "required int64 d; optional group ds (LIST) { repeated group list { optional int64 element; } }",
            1,
            settings ->
                settings.withExtraMetaData(Map.of("ARROW:schema", arrowSchemaOfDurations())),
            (row, i) ->
                row.append("d", 5000L).addGroup("ds").addGroup("list").add("element", -1500L));

    Trial.Result created = Trial.of(file).load();

    assertThat(Trial.of(file).into("d interval, ds interval[]").load().lines())
        .containsExactly("PT5S|{\"PT-1.5S\"}");
    assertThat(Trial.of(file).into("d double, ds json").load().column(0)).containsExactly("5000.0");
    assertThat(created.lines()).containsExactly("5000|[\"PT-1.5S\"]");
    assertThat(created.notes()).contains("Column d", "milliseconds");
  }

  /** A duration d and a list of them ds, in milliseconds. */
  private static String arrowSchemaOfDurations() {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int duration = Duration.createDuration(out, TimeUnit.MILLISECOND);
    int single =
        Field.createField(out, out.createString("d"), true, Type.Duration, duration, 0, 0, 0);
    int items = Field.createChildrenVector(out, new int[] {single});
    int list = Field.createField(out, out.createString("ds"), true, Type.List, 0, 0, items, 0);
    int fields = Schema.createFieldsVector(out, new int[] {single, list});
    int schema = Schema.createSchema(out, Endianness.Little, fields, 0, 0);
    out.finishSizePrefixed(
        Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
    return Base64.getEncoder().encodeToString(out.sizedByteArray());
  }

  @Test
  void variantIsRefusedByNameUnlessItIsLeftOut() throws IOException {
    byte[] file =
        oneRow(
            "required int32 id; required group v (VARIANT(1)) { required binary metadata; required binary value; }",
            row ->
                row.append("id", 1)
                    .addGroup("v")
                    .append("metadata", "\1\0\0")
                    .append("value", "\0"));

    assertThat(Trial.of(file).refused(Code.UNSUPPORTED_FORMAT, "VARIANT").column()).isEqualTo("v");
    assertThat(Trial.of(file).into("id int").with("new_columns=ignore").load().lines())
        .containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"BSON", "GEOMETRY", "GEOGRAPHY"})
  void encodedBytesGoOnlyIntoAColumnChosenForThem(String type) throws IOException {
    byte[] file = oneRow("required binary v (" + type + ");", row -> row.add("v", "A"));

    Trial.of(file).refused(Code.UNSUPPORTED_FORMAT, type, "types=v:binary");
    Trial.of(file).into("v text").refused(Code.UNSUPPORTED_FORMAT, type);
    assertThat(Trial.of(file).with("types=v:binary").load().lines()).containsExactly("\\x41");
  }

  @Test
  void integersAreTimesInTheUnitThatTheOptionGives() throws IOException {
    byte[] file = oneRow("required int64 at;", row -> row.add(0, 1_726_560_930_123L));

    assertThat(Trial.of(file).with("date_format=at:epoch_ms").load().lines())
        .containsExactly("2024-09-17T08:15:30.123Z");
  }

  @Test
  void nanosecondsThatTheDatabaseLacksAreKeptAsTextOrRoundedOnRequest() throws IOException {
    Trial trial =
        Trial.of(oneRow("required int64 at (TIMESTAMP(NANOS,true));", row -> row.add(0, -1L)));

    assertThat(trial.load().lines()).containsExactly("1969-12-31T23:59:59.999999999Z");
    assertThat(trial.with("round=true").load().lines()).containsExactly("1970-01-01T00:00:00Z");
  }

  @Test
  void anyValueGoesWhereItFits() throws IOException {
    byte[] file =
        oneRow(
            "required int64 a; required int64 b; required double c; required binary d (STRING); required int32 e (DATE);",
            row ->
                row.append("a", 7L)
                    .append("b", 7L)
                    .append("c", 0.1)
                    .append("d", "31 Jan 2027")
                    .append("e", 1));

    assertThat(
            Trial.of(file)
                .into("a text, b numeric(3,2), c numeric(3,2), d date, e timestamp")
                .load()
                .lines())
        .containsExactly("7|7|0.1|2027-01-31|1970-01-02T00:00:00");
  }

  @Test
  void rejectHasTheRowsNumberAndValues() throws IOException {
    byte[] file =
        write("required double n;", 3, settings -> settings, (row, i) -> row.add(0, i / 2.0));

    assertThat(Trial.of(file).with("max_rejects=1").into("n int").load().rejects())
        .extracting(reject -> reject.line() + " " + reject.text())
        .containsExactly("2 {\"n\":0.5}");
  }

  @Test
  void rowGroupMayBeLargerThanTheHeapButAPageMayNot() throws IOException {
    ObjIntConsumer<Group> filler = (row, i) -> row.add(0, i + "x".repeat(1000));
    UnaryOperator<ExampleParquetWriter.Builder> plain =
        settings -> settings.withDictionaryEncoding(false);
    String field = "required binary s (STRING);";
    byte[] smallPages =
        write(field, 5000, settings -> plain.apply(settings).withPageSize(100_000), filler);
    byte[] onePage =
        write(field, 5000, settings -> plain.apply(settings).withPageSize(9_000_000), filler);

    assertThat(Trial.of(smallPages).withHeap(2 << 20).load().rows()).hasSize(5000);
    Trial.of(onePage).withHeap(2 << 20).refused(Code.TOO_LARGE, "smaller pages");
  }

  @ParameterizedTest
  @EnumSource(WriterVersion.class)
  void columnsThatDoNotFitTheHeapTogetherAreReadByWayOfTheDisk(WriterVersion version)
      throws IOException {
    String fields =
        IntStream.range(0, 8)
            .mapToObj(
                n ->
                    "required int32 i#; optional float f#; optional binary s# (STRING); repeated int64 r#; optional boolean b#;"
                        .replace("#", "" + n))
            .collect(Collectors.joining());
    Random random = new Random(1);
    byte[] file =
        write(
            fields,
            24_000,
            settings -> settings.withWriterVersion(version).withRowGroupRowCountLimit(15_000),
            (row, i) -> {
              for (int n = 0; n < 8; n++) {
                row.add("i" + n, random.nextInt());
                if (random.nextInt(9) > 0) {
                  row.add("f" + n, random.nextFloat() - 0.5f);
                  row.add("s" + n, "é".repeat(i == 777 ? 30_000 : 3) + random.nextInt(9000));
                  row.add("b" + n, random.nextBoolean());
                }
                for (int k = random.nextInt(4); k > 0; k--) {
                  row.add("r" + n, random.nextLong());
                }
              }
            });

    assertThat(Trial.of(file).withHeap(4 << 20).load().rows())
        .hasSize(24_000)
        .isEqualTo(Trial.of(file).load().rows());
  }

  @Test
  void columnNameMayNotBeHuge() throws IOException {
    byte[] file = oneRow("required int32 " + "n".repeat(1025) + ";", row -> row.add(0, 1));

    Trial.of(file).refused(Code.TOO_LARGE, "longer than 1024 characters");
  }

  @Test
  void footerNestedWithoutEndIsRefused() {
    int length = 1_000_000;
    byte[] file = new byte[length + 12];
    // Each byte opens a struct, and the first is of a field that Parquet does not have.
    Arrays.fill(file, (byte) 0xFC);
    ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put("PAR1".getBytes(UTF_8))
        .position(length + 4)
        .putInt(length)
        .put("PAR1".getBytes(UTF_8));

    Trial.of(file).with("format=parquet").refused(Code.MALFORMED_INPUT, "damaged");
  }

  @Test
  void fileCutShortOrWrappedIsRefused() throws IOException {
    byte[] file = oneRow("required int32 n;", row -> row.add(0, 1));

    Trial.of(Arrays.copyOf(file, file.length - 1)).refused(Code.MALFORMED_INPUT, "cut short");
    Trial.of(SampleCodecs.gzip(file)).refused(Code.UNSUPPORTED_FORMAT, "Parquet");
  }

  @ParameterizedTest
  @EnumSource(WriterVersion.class)
  void damageThatNoChecksumCatchesIsStillOnlyRefused(WriterVersion version) throws IOException {
    byte[] file =
        write(
            NESTED,
            200,
            settings ->
                settings
                    .withCompressionCodec(CompressionCodecName.UNCOMPRESSED)
                    .withWriterVersion(version)
                    .withPageWriteChecksumEnabled(false),
            ParquetTest::fillNested);
    Random random = new Random(1);

    assertThat(
            IntStream.range(0, 1500)
                .filter(i -> Mutations.isRefused(Trial.of(Mutations.of(file, random))))
                .count())
        .isGreaterThan(500);
  }
}
