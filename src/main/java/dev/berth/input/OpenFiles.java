package dev.berth.input;

import dev.berth.input.csv.CsvSource;
import dev.berth.input.json.JsonOptions;
import dev.berth.input.json.JsonSource;
import dev.berth.input.parquet.ParquetSource;
import dev.berth.input.pgtext.PgText;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens a load's files by their formats, one at a time, so that their number costs no memory. */
final class OpenFiles implements AutoCloseable {
  private final List<NamedBody> files;
  private final BodyWatch watch;
  private final ReadOptions common;
  private final Binder binder;
  private final boolean tableExists;
  private final Bounds bounds;

  private int current = -1;
  private ReadOptions options;
  private @Nullable InputFile contents;
  private @Nullable Source source;

  OpenFiles(
      List<NamedBody> files,
      BodyWatch watch,
      ReadOptions options,
      Binder binder,
      boolean tableExists,
      Bounds bounds) {
    this.files = files;
    this.watch = watch;
    this.common = options;
    this.options = options;
    this.binder = binder;
    this.tableExists = tableExists;
    this.bounds = bounds;
  }

  int count() {
    return files.size();
  }

  Bounds bounds() {
    return bounds;
  }

  /** The name by which a message tells a file from the others. */
  String name(int file) {
    return Objects.requireNonNullElse(files.get(file).name(), "File " + (file + 1));
  }

  /** The name of the file that is open, if there are several. */
  @Nullable String currentName() {
    return files.size() > 1 && current >= 0 ? name(current) : null;
  }

  /** Closes any other file. */
  Source open(int file) {
    if (file != current || source == null) {
      close();
      current = file;
      NamedBody named = files.get(file);
      options = files.size() == 1 ? common : common.forFile(named.name(), named.contentType());
      contents = InputFile.of(watch.watch(named.body()), options, bounds);
      source = open(contents);
    }
    return source;
  }

  @Override
  public void close() {
    if (contents != null) {
      contents.close();
    }
    contents = null;
    source = null;
  }

  private Source open(InputFile given) {
    Text text = given.text();
    Format format = Format.of(text, options.format);
    if (format != Format.JSON && format != Format.NDJSON && options.json.reshapes()) {
      // JSON that is empty or starts with a comment is detected as CSV by its first bytes.
      if (options.format == null
          && (text.head().isBlank() || WrappedJson.find(text.head()) != null)) {
        return openJson(text, options.json);
      }
      throw InputFile.needless(options.json.flatten() ? "flatten" : "records", "a JSON file");
    }
    return switch (format) {
      case CSV -> openCsv(text);
      case TSV ->
          CsvSource.open(text, options.csv().orDelimiter("\t"), options.grid(), binder, bounds);
      case PGTEXT -> PgText.source(text, options.csv().delimiter(), options.grid(), binder, bounds);
      case JSON -> openJson(text, options.json);
      case NDJSON -> openJson(text, options.json.asNdjson());
      case PARQUET -> {
        refuseFooter();
        yield new ParquetSource(given.file(), bounds);
      }
      case XLSX -> given.sheet(binder);
    };
  }

  private Source openCsv(Text text) {
    Supplier<Source> csv =
        () -> CsvSource.open(text, options.csv(), options.grid(), binder, bounds);
    WrappedJson json = options.format == null ? WrappedJson.find(text.head()) : null;
    return json == null ? csv.get() : json.unlessBroken(csv);
  }

  /** A format without a layout would load the rows that were to be skipped. */
  private void refuseFooter() {
    Integer footer = options.grid().skipFooter();
    if (footer != null && footer > 0) {
      throw InputFile.needless("skip_footer", "CSV or a workbook");
    }
  }

  private Source openJson(Text text, JsonOptions how) {
    refuseFooter();
    // With max_rejects, a comment line may be set aside like any other bad row.
    WrappedJson json = options.maxRejects == 0 ? WrappedJson.find(text.head()) : null;
    if (json != null) {
      throw json.refusal();
    }
    return new JsonSource(text, how, new JsonTarget(binder, options, tableExists), bounds);
  }
}
