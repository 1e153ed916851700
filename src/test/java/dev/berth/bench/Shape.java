package dev.berth.bench;

import dev.berth.input.SampleFiles.Heading;
import dev.berth.table.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table and the values that fill it. Its first column numbers the rows from 1.
 *
 * @param definition the columns in PostgreSQL's spelling, with a comma and a space between them
 * @param values makes the row of each number in turn, as text or nulls
 */
record Shape(String name, String definition, Function<Random, IntFunction<List<String>>> values) {
  private static final long SEED = 1;

  /** The same rows every time. Fewer rows are the start of more. */
  Iterable<List<String>> rows(int count) {
    return () ->
        IntStream.rangeClosed(1, count).mapToObj(values.apply(new Random(SEED))).iterator();
  }

  List<Heading> headings() {
    return Stream.of(definition.split(", "))
        .map(column -> column.split("[ (]", -1))
        .map(words -> new Heading(words[0], kind(words[1])))
        .toList();
  }

  List<String> columns() {
    return headings().stream().map(Heading::name).toList();
  }

  String key() {
    return columns().get(0);
  }

  String keyedDefinition() {
    return definition + ", primary key (" + key() + ")";
  }

  private static Kind kind(String type) {
    return switch (type) {
      case "int" -> Kind.BIGINT;
      case "numeric" -> Kind.DECIMAL;
      default -> Kind.valueOf(type.toUpperCase(Locale.ROOT));
    };
  }
}
