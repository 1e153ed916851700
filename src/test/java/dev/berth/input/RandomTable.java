package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;

import dev.berth.input.value.JsonText;
import dev.berth.table.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of random values of every kind, the same for the same seed. */
public record RandomTable(List<SampleFiles.Heading> headings, List<List<String>> rows) {
  private static final List<Kind> KINDS =
      Stream.of(Kind.values()).filter(kind -> kind != Kind.OTHER).toList();
  private static final List<String> PIECES =
      List.of(
          "a", "Zoë", "品質", "👍", " ", ",", ";", "\t", "|", "\"", "\n", "\r\n", "\\", "NA", "7");

  public static RandomTable of(long seed, int rowCount) {
    Random random = new Random(seed);
    List<SampleFiles.Heading> headings = new ArrayList<>();
    headings.add(new SampleFiles.Heading("id", Kind.BIGINT));
    for (int i = random.nextInt(1, 12); i > 0; i--) {
      headings.add(new SampleFiles.Heading("c" + i, KINDS.get(random.nextInt(KINDS.size()))));
    }
    List<List<String>> rows = new ArrayList<>();
    for (int id = 1; id <= rowCount; id++) {
      List<String> row = new ArrayList<>(List.of(Integer.toString(id)));
      for (SampleFiles.Heading heading : headings.subList(1, headings.size())) {
        row.add(random.nextInt(6) == 0 ? null : value(heading.kind(), random));
      }
      rows.add(row);
    }
    return new RandomTable(headings, rows);
  }

  String definition() {
    return headings.stream()
        .map(heading -> heading.name() + " " + heading.kind())
        .collect(Collectors.joining(", "));
  }

  /** The rows as a file of a type holds them. In a sheet, empty text is an empty cell. */
  public List<List<String>> rowsIn(SampleFiles.Type type) {
    return type != SampleFiles.Type.XLSX
        ? rows
        : rows.stream()
            .map(row -> row.stream().map(value -> "".equals(value) ? null : value).toList())
            .toList();
  }

  public byte[] as(SampleFiles.Type type, Path folder) throws IOException {
    return Files.readAllBytes(SampleFiles.write(folder.resolve("sample"), type, headings, rows));
  }

  private static String value(Kind kind, Random random) {
    LocalDate date = LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000));
    LocalTime time = LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000);
    String timestamp = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.atTime(time));
    return switch (kind) {
      case BOOLEAN -> Boolean.toString(random.nextBoolean());
      case BIGINT -> Long.toString(random.nextLong() >> random.nextInt(64));
      case DECIMAL -> {
        BigDecimal size = new BigDecimal(new BigInteger(random.nextInt(100), random), 2);
        yield (random.nextBoolean() ? size : size.negate()).toPlainString();
      }
      case REAL ->
          Float.toString((float) Math.scalb(random.nextGaussian(), random.nextInt(-40, 40)));
      case DOUBLE -> Double.toString(Math.scalb(random.nextGaussian(), random.nextInt(-80, 80)));
      case DATE -> date.toString();
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      case TIMESTAMP -> timestamp;
      case TIMESTAMPTZ -> timestamp + "Z";
      case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
      case JSON -> "{\"k\": [" + random.nextInt() + ".10, " + JsonText.quote(text(random)) + "]}";
      case TEXT, OTHER -> text(random);
      case BINARY -> "\\x" + HexFormat.of().formatHex(text(random).getBytes(UTF_16BE));
    };
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(40), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
