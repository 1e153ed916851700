package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each tuned parser gives the JDK's value for every input that it accepts. */
class AgreesWithTheJdkTest {
  private static final int TRIES = 30_000;
  private static final ValueRules RULES =
      new ValueRules(
          List.of(), false, null, ",", null, null, null, 1950, ZoneOffset.UTC, false, 100);

  private final Random random = new Random(1);

  @Test
  void integers() {
    agree(Kind.BIGINT, this::number, text -> Long.toString(new BigDecimal(text).longValueExact()));
  }

  @Test
  void decimals() {
    agree(Kind.DECIMAL, this::number, text -> new BigDecimal(text).toPlainString());
  }

  @Test
  void doubles() {
    agree(Kind.DOUBLE, this::number, text -> Double.toString(Double.parseDouble(text)));
  }

  @Test
  void floats() {
    agree(Kind.REAL, this::number, text -> Float.toString(Float.parseFloat(text)));
  }

  @Test
  void shortNumbersAreJudgedAlikeByBothScanners() {
    NumberText fast = new NumberText();
    NumberText general = new NumberText();
    Cell cell = new Cell();
    for (int i = 0; i < 4 * TRIES; i++) {
      String text =
          Stream.generate(() -> pick("0", "0", "1", "5", "9", "9", ".", ",", "-", ":", "/", "é"))
              .limit(random.nextInt(10))
              .collect(Collectors.joining());
      cell.set(Cell.Notation.BARE, " " + text + " ");
      boolean number = general.scan(cell, false);
      cell.set(
          Cell.Notation.BARE, (text + "123456789").getBytes(UTF_8), 0, text.getBytes(UTF_8).length);

      assertThat(fast.scan(cell, false)).as(text).isEqualTo(number);
      if (number) {
        assertThat(facts(fast)).as(text).isEqualTo(facts(general));
      }
    }
  }

  private static List<Object> facts(NumberText number) {
    return List.of(number.toBigDecimal(), number.whole, number.oddities, number.spelling);
  }

  @Test
  void dates() {
    agree(Kind.DATE, this::date, text -> LocalDate.parse(text).toString());
  }

  @Test
  void instants() {
    agree(
        Kind.TIMESTAMPTZ,
        () ->
            date() + "T" + two(25) + ":" + two(62) + ":" + two(62) + "." + digits(1, 10) + offset(),
        text ->
            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC)));
  }

  @Test
  void uuids() {
    agree(
        Kind.UUID,
        () -> {
          char[] text = new UUID(random.nextLong(), random.nextLong()).toString().toCharArray();
          text[random.nextInt(text.length)] = (char) random.nextInt('!', 'z');
          return new String(text);
        },
        text -> UUID.fromString(text).toString());
  }

  @Test
  void utf8() {
    byte[] edges = HexFormat.of().parseHex("00017f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5ff");
    for (int i = 0; i < 10 * TRIES; i++) {
      byte[] bytes = "a".repeat(random.nextInt(4, 24)).getBytes(UTF_8);
      int at = random.nextInt(bytes.length - 3);
      for (int n = random.nextInt(4); n >= 0; n--) {
        bytes[at + n] = edges[random.nextInt(edges.length)];
      }
      boolean valid = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);

      assertThat(Utf8.isValid(bytes, 0, bytes.length))
          .as(() -> HexFormat.of().formatHex(bytes))
          .isEqualTo(valid);
    }
  }

  private static void agree(Kind kind, Supplier<String> inputs, UnaryOperator<String> jdk) {
    Converter converter =
        Converter.of(ColumnType.of(kind, ""), false, new ColumnState(RULES, false));
    Cell cell = new Cell();
    Row row = new Row(1);
    int accepted = 0;
    for (int i = 0; i < TRIES; i++) {
      String text = inputs.get();
      // What follows a value in its buffer decides which way it is read, and must not change it.
      byte[] buffer = (text + "12.456789".substring(i % 2 * 9)).getBytes(UTF_8);
      cell.set(Cell.Notation.BARE, buffer, 0, text.length());
      if (converter.parse(cell, row, 0) == null) {
        accepted++;
        assertThat(row.text(0, kind)).as(text).isEqualTo(jdk.apply(text));
      }
    }
    assertThat(accepted).isGreaterThan(TRIES / 10);
  }

  private String number() {
    int bound = random.nextBoolean() ? 6 : 21;
    return pick("", "-", "+")
        + digits(0, bound)
        + pick("", "." + digits(0, bound))
        + pick("", "", "e" + pick("", "-", "+") + digits(0, 3));
  }

  private String date() {
    return digits(4, 5) + "-" + two(14) + "-" + two(33);
  }

  private String offset() {
    return pick("Z", pick("+", "-") + two(20) + ":" + two(62));
  }

  private String two(int bound) {
    return Integer.toString(100 + random.nextInt(bound)).substring(1);
  }

  private String digits(int least, int bound) {
    return random
        .ints(random.nextInt(least, bound), 0, 10)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
