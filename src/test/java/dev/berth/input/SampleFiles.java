package dev.berth.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.berth.table.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Types;

/**
 * Writes one table in each format that Berth reads, a row at a time. Values are given as text, in
 * the spelling of {@link Row#text} (timestamps may also have a space or an offset); null is null.
 */
public final class SampleFiles {
  private static final int DECIMAL_DIGITS = 38;
  private static final int DECIMAL_BYTES = 16;

  /** The formats of a sample. */
  public enum Type {
    CSV,
    NDJSON,
    JSON_ARRAY,
    PARQUET,
    XLSX
  }

  /** A column of a sample; {@code scale} is that of a decimal in Parquet. */
  public record Heading(String name, Kind kind, int scale) {
    public Heading(String name, Kind kind) {
      this(name, kind, 2);
    }
  }

  private SampleFiles() {}

  /** Writes the rows to a file, replacing any that is there, and returns it. */
  public static Path write(
      Path file, Type type, List<Heading> headings, Iterable<? extends List<String>> rows)
      throws IOException {
    switch (type) {
      case CSV -> writeCsv(file, headings, rows);
      case NDJSON -> writeJson(file, headings, rows, "", "\n", "\n");
      case JSON_ARRAY -> writeJson(file, headings, rows, "[\n", ",\n", "\n]\n");
      case PARQUET -> writeParquet(file, headings, rows);
      case XLSX -> SampleWorkbook.write(file, headings, rows);
    }
    return file;
  }

  /** A writer of any Parquet schema, with Snappy as most tools have it. */
  static ExampleParquetWriter.Builder parquetWriter(Path file, MessageType schema) {
    return ExampleParquetWriter.builder(new LocalOutputFile(file))
        .withConf(new PlainParquetConfiguration())
        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
        .withCodecFactory(new SampleCodecs())
        .withCompressionCodec(CompressionCodecName.SNAPPY)
        .withType(schema);
  }

  private static void writeCsv(
      Path file, List<Heading> headings, Iterable<? extends List<String>> rows) throws IOException {
    try (CsvWriter out = CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(file)) {
      out.writeRecord(headings.stream().map(Heading::name).toList());
      rows.forEach(out::writeRecord);
    }
  }

  private static void writeJson(
      Path file,
      List<Heading> headings,
      Iterable<? extends List<String>> rows,
      String start,
      String between,
      String end)
      throws IOException {
    try (JsonGenerator out = new JsonFactory().createGenerator(Files.newBufferedWriter(file))) {
      out.setRootValueSeparator(new SerializedString(between)).writeRaw(start);
      for (List<String> row : rows) {
        out.writeStartObject();
        for (int i = 0; i < headings.size(); i++) {
          out.writeFieldName(headings.get(i).name());
          writeJsonValue(out, headings.get(i).kind(), row.get(i));
        }
        out.writeEndObject();
      }
      out.writeRaw(end);
    }
  }

  private static void writeJsonValue(JsonGenerator out, Kind kind, String value)
      throws IOException {
    switch (kind) {
      case BOOLEAN, BIGINT, DECIMAL, REAL, DOUBLE, JSON -> out.writeRawValue(String.valueOf(value));
      default -> out.writeString(value);
    }
  }

  private static void writeParquet(
      Path file, List<Heading> headings, Iterable<? extends List<String>> rows) throws IOException {
    MessageType schema = new MessageType("sample");
    for (Heading heading : headings) {
      schema = schema.union(new MessageType("sample", parquetType(heading)));
    }
    try (ParquetWriter<Group> out = parquetWriter(file, schema).build()) {
      for (List<String> row : rows) {
        Group group = new SimpleGroup(schema);
        for (int i = 0; i < headings.size(); i++) {
          if (row.get(i) != null) {
            add(group, i, headings.get(i), row.get(i));
          }
        }
        out.write(group);
      }
    }
  }

  private static PrimitiveType parquetType(Heading heading) {
    String type =
        switch (heading.kind()) {
          case BOOLEAN -> "boolean c";
          case BIGINT -> "int64 c";
          case DECIMAL ->
              "fixed_len_byte_array(16) c (DECIMAL("
                  + DECIMAL_DIGITS
                  + ","
                  + heading.scale()
                  + "))";
          case REAL -> "float c";
          case DOUBLE -> "double c";
          case DATE -> "int32 c (DATE)";
          case TIME -> "int64 c (TIME(MICROS,false))";
          case TIMESTAMP -> "int64 c (TIMESTAMP(MICROS,false))";
          case TIMESTAMPTZ -> "int64 c (TIMESTAMP(MICROS,true))";
          case UUID -> "fixed_len_byte_array(16) c (UUID)";
          case JSON -> "binary c (JSON)";
          case TEXT, OTHER -> "binary c (STRING)";
          case BINARY -> "binary c";
        };
    PrimitiveType parsed =
        MessageTypeParser.parseMessageType("message m { optional " + type + "; }")
            .getType(0)
            .asPrimitiveType();
    return Types.optional(parsed.getPrimitiveTypeName())
        .length(parsed.getTypeLength())
        .as(parsed.getLogicalTypeAnnotation())
        .named(heading.name());
  }

  private static void add(Group group, int i, Heading heading, String value) {
    switch (heading.kind()) {
      case BOOLEAN -> group.add(i, Boolean.parseBoolean(value));
      case BIGINT -> group.add(i, Long.parseLong(value));
      case DECIMAL -> group.add(i, decimal(new BigDecimal(value).setScale(heading.scale())));
      case REAL -> group.add(i, Float.parseFloat(value));
      case DOUBLE -> group.add(i, Double.parseDouble(value));
      case DATE -> group.add(i, (int) LocalDate.parse(value).toEpochDay());
      case TIME -> group.add(i, LocalTime.parse(value).toNanoOfDay() / 1000);
      case TIMESTAMP -> group.add(i, micros(value + "Z"));
      case TIMESTAMPTZ -> group.add(i, micros(value));
      case UUID -> group.add(i, hex(value.replace("-", "")));
      case JSON, TEXT, OTHER -> group.add(i, value);
      case BINARY -> group.add(i, hex(value.substring(2)));
    }
  }

  private static Binary decimal(BigDecimal value) {
    byte[] digits = value.unscaledValue().toByteArray();
    byte[] bytes = new byte[DECIMAL_BYTES];
    Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(digits, 0, bytes, DECIMAL_BYTES - digits.length, digits.length);
    return Binary.fromConstantByteArray(bytes);
  }

  private static long micros(String timestamp) {
    Instant instant = OffsetDateTime.parse(timestamp.replace(' ', 'T')).toInstant();
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
  }

  private static Binary hex(String digits) {
    return Binary.fromConstantByteArray(HexFormat.of().parseHex(digits));
  }
}
