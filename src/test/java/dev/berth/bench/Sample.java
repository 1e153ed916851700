package dev.berth.bench;

import static dev.berth.testing.Programs.unchecked;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.berth.input.SampleFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** So many rows of a shape, as files that are written when first asked for and then kept. */
record Sample(Shape shape, int rows) {
  private static final Path CACHE = Path.of("target", "bench", "files");
  private static final int FINGERPRINT_ROWS = 100;

  private interface Writing {
    void to(Path file) throws IOException;
  }

  Path csv() {
    return cached("csv", file -> writeCsv(Files.newOutputStream(file), QuoteStrategies.EMPTY));
  }

  /** Every value is quoted. A null is not, or it would be empty text. */
  Path quotedCsv() {
    return cached(
        "quoted.csv", file -> writeCsv(Files.newOutputStream(file), QuoteStrategies.NON_EMPTY));
  }

  Path gzippedCsv() {
    return cached(
        "csv.gz",
        file -> {
          try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
            Files.copy(csv(), out);
          }
        });
  }

  Path ndjson() {
    return cached("ndjson", as(SampleFiles.Type.NDJSON));
  }

  Path parquet() {
    return cached("parquet", as(SampleFiles.Type.PARQUET));
  }

  Path xlsx() {
    return cached("xlsx", as(SampleFiles.Type.XLSX));
  }

  private Writing as(SampleFiles.Type type) {
    return file -> SampleFiles.write(file, type, shape.headings(), shape.rows(rows));
  }

  private void writeCsv(OutputStream out, QuoteStrategy quotes) throws IOException {
    try (CsvWriter csv =
        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).quoteStrategy(quotes).build(out)) {
      csv.writeRecord(shape.columns());
      shape.rows(rows).forEach(csv::writeRecord);
    }
  }

  private Path cached(String extension, Writing writing) {
    Path file =
        CACHE.resolve("%s-%s-%08x.%s".formatted(shape.name(), rows, fingerprint(), extension));
    return Files.exists(file) ? file : unchecked(() -> write(file, writing));
  }

  private static Path write(Path file, Writing writing) throws IOException {
    Path partial = Files.createDirectories(CACHE).resolve(file.getFileName() + ".partial");
    writing.to(partial);
    // Or the kernel would write it out during somebody's timed run.
    try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Keeps a changed shape from finding its old files. */
  private int fingerprint() {
    List<List<String>> start = new ArrayList<>(List.of(shape.columns()));
    shape.rows(FINGERPRINT_ROWS).forEach(start::add);
    return start.hashCode();
  }
}
