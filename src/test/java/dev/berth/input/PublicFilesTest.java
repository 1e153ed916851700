package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other projects' test files with their expected results, where a copy of them is at hand. */
class PublicFilesTest {
  private static final Path CASES =
      Path.of(System.getProperty("berth.shared", "../shared"), "cases");

  @BeforeEach
  void needsTheFiles() {
    assumeTrue(Files.isDirectory(CASES), "No public test files at " + CASES);
  }

  @Test
  void readsTheCsvSpectrum() throws IOException {
    Path folder = CASES.resolve("csv-spectrum");
    try (Stream<Path> files = Files.list(folder.resolve("csvs"))) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString().replace(".csv", ".json");
        Trial.Result result = Trial.of(Files.readAllBytes(file)).with("types=*:text").load();

        assertThat(
                result.rows().stream().map(row -> byHeading(result.plan().sources(), row)).toList())
            .as(name)
            .isEqualTo(JSON.std.listFrom(Files.readString(folder.resolve("json").resolve(name))));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta_binary_packed", "delta_encoding_optional_column"})
  void readsParquetAsItsAuthorsExpect(String name) throws IOException {
    Path folder = CASES.resolve("parquet");
    Trial expected = Trial.of(Files.readAllBytes(folder.resolve(name + "_expect.csv")));

    Trial.Result result = Trial.of(Files.readAllBytes(folder.resolve(name + ".parquet"))).load();

    assertThat(result.rows()).isNotEmpty().isEqualTo(expected.with("types=*:text").load().rows());
  }

  private static Map<String, String> byHeading(List<String> headings, List<String> row) {
    Map<String, String> values = new HashMap<>();
    IntStream.range(0, row.size()).forEach(i -> values.put(headings.get(i), row.get(i)));
    return values;
  }
}
