package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.berth.testing.InProcessNode;
import dev.berth.wire.Load;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Other projects' test files with their expected results, where a copy of them is at hand. */
final class PublicFiles {
  private static final Path CASES =
      Path.of(System.getProperty("berth.shared", "../shared"), "cases");

  private PublicFiles() {}

  static Stream<DynamicTest> tests(InProcessNode node, Supplier<String> names) {
    if (!Files.isDirectory(CASES)) {
      return Stream.of(dynamicTest("public files", () -> abort("There are none at " + CASES)));
    }
    return Stream.concat(
        files("csv-spectrum/csvs", ".csv")
            .map(
                file ->
                    dynamicTest(file.getName(), () -> checkCsv(node, names.get(), file.toPath()))),
        files("parquet", ".parquet")
            .map(
                file ->
                    dynamicTest(file.getName(), () -> checkParquet(node, names, file.toPath()))));
  }

  private static void checkCsv(InProcessNode node, String table, Path file) throws IOException {
    Load load = node.load(table, "types=*:text", Files.readAllBytes(file), null);

    Path expected =
        CASES.resolve(
            "csv-spectrum/json/" + file.getFileName().toString().replace(".csv", ".json"));
    List<List<String>> rows =
        JSON.std.listFrom(Files.readString(expected)).stream()
            .map(
                row ->
                    load.columns().stream()
                        .map(column -> (String) ((Map<?, ?>) row).get(column.source()))
                        .toList())
            .toList();
    assertThat(node.rows(table)).containsExactlyInAnyOrderElementsOf(rows);
  }

  private static void checkParquet(InProcessNode node, Supplier<String> names, Path file)
      throws IOException {
    String actual = names.get();
    String expected = names.get();
    Path csv = Path.of(file.toString().replace(".parquet", "_expect.csv"));

    node.load(actual, "", Files.readAllBytes(file), null);
    node.load(expected, "types=*:text", Files.readAllBytes(csv), null);

    assertThat(node.rows(actual))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(node.rows(expected));
  }

  private static Stream<File> files(String folder, String ending) {
    return Stream.of(CASES.resolve(folder).toFile().listFiles())
        .filter(file -> file.getName().endsWith(ending))
        .sorted();
  }
}
