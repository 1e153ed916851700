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
import org.junit.jupiter.params.provider.CsvSource;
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

  /** The expected values are those that openpyxl reads. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          big-texty-numbers-xlsx;           ;                  5; -2147483649|-2147483649|-1 * (x + 2)
          currency-formats-xlsx;            ;                  1; software|10000|10000|10000
          dates-1900-LibreOffice;           header=false;      0; 2000-01-01|2000-01-01|2000-01-01|2000-01-01|2000-01-01T00:00:00
          datetime-rounding;                ;                  1; 2016-03-23T09:50:00|2016-03-23T09:50:00
          embedded-chartsheet;              sheet=5;           1; -20.62|181.03|650|4.2|15
          inlineStr;                        ;                  0; 1|+|null|1.|RQ11610|requirement|Textual Requirement|test
          iris-google-doc;                  ;                  1; 4.9|3|1.4|0.2|setosa
          missing-v-node-xlsx;              null=%3DA2+%2B+B2; 0; 1|2|null
          no-styles-or-sharedStrings-parts; ;                  2; turkish|72|0.966824353
          nonstandard-xml-ns-prefix;        ;                  1; 2|4
          richtext-coloured;                ;                  0; tvalrval1rval2|rval1rval2|rval1rval2|rval1rval2
          skipping;                         sheet=1;           1; v4,1|v4,2
          skipping;                         sheet=2;           1; v4,1|v4,2
          style-only-cells;                 ;                  2; val3,1|null|cc|null|3
          types;                            sheet=guess_me;    2; null|true|2017-02-28|3|HELLO
          """)
  void readsWorkbooks(String name, String options, int row, String values) throws IOException {
    Trial trial = Trial.of(Files.readAllBytes(CASES.resolve("xlsx").resolve(name + ".xlsx")));

    assertThat(trial.with(options == null ? "" : options).load().lines().get(row))
        .isEqualTo(values);
  }

  private static Map<String, String> byHeading(List<String> headings, List<String> row) {
    Map<String, String> values = new HashMap<>();
    IntStream.range(0, row.size()).forEach(i -> values.put(headings.get(i), row.get(i)));
    return values;
  }
}
