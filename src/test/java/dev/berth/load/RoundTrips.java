package dev.berth.load;

import static dev.berth.testing.Programs.unchecked;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.berth.input.RandomTable;
import dev.berth.input.SampleFiles;
import dev.berth.table.Column;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Seeded tables of every kind of value, written in every format, loaded, and read back. */
final class RoundTrips {
  private static final Path FOLDER = Programs.scratch("samples");

  private RoundTrips() {}

  static Stream<DynamicTest> tests(InProcessNode node, Supplier<String> names) {
    return Stream.of(SampleFiles.Type.values())
        .flatMap(
            type ->
                IntStream.range(0, 8)
                    .map(i -> type.name().length() * 100 + i)
                    .mapToObj(
                        seed ->
                            dynamicTest(
                                type + " " + seed, () -> check(node, names.get(), type, seed))));
  }

  private static void check(InProcessNode node, String table, SampleFiles.Type type, int seed) {
    RandomTable sample = RandomTable.of(seed, 40);
    byte[] file = unchecked(() -> sample.as(type, FOLDER));
    String types =
        sample.headings().stream()
            .map(heading -> heading.name() + ":" + heading.kind())
            .collect(joining(","));

    node.load(table, "key=id&types=" + types, file, null);
    List<Column> columns = node.describe(table).orElseThrow().columns();
    assertThat(Case.byValue(columns, node.rows(table)))
        .isEqualTo(Case.byValue(columns, sample.rowsIn(type)));

    node.load(table, "mode=upsert&types=" + types, file, null);
    assertThat(Case.byValue(columns, node.rows(table)))
        .isEqualTo(Case.byValue(columns, sample.rowsIn(type)));
  }
}
