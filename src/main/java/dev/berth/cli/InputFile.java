package dev.berth.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file named on the command line, and what its name says about it. */
record InputFile(Path path) {
  private static final String COMPRESSION = "(\\.(gz|gzip|zst|zstd|zip|snappy))*";
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          COMPRESSION
              + "(\\.(csv|tsv|tab|psv|txt|dat|json|jsonl|ndjson|parquet|pq|xlsx|xlsm))?"
              + COMPRESSION
              + "$");

  boolean isStandardInput() {
    return path.toString().equals("-");
  }

  String fileName() {
    return String.valueOf(path.getFileName());
  }

  void checkReadable() {
    if (isStandardInput()) {
      return;
    }
    if (!Files.exists(path)) {
      Failure missing = Failure.usage("There is no file " + path + ".");
      throw fileName().matches("true|false|text")
          ? missing.advise("A switch takes its value after '=', as in --header=false.")
          : missing;
    }
    if (Files.isDirectory(path)) {
      throw Failure.usage(path + " is a directory. Name the files in it.");
    }
    if (!Files.isReadable(path)) {
      throw Failure.usage("Cannot read " + path + ". Check its permissions.");
    }
  }

  /** {@code Sales Q1.csv.gz} is {@code sales_q1}. */
  String tableName() {
    String stem = EXTENSIONS.matcher(lowerCaseName()).replaceFirst("");
    String name = stem.replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ").strip().replace(' ', '_');
    // The shell's <(command) is /dev/fd/63, which is no name for a table.
    if (name.isEmpty() || path.startsWith("/dev/fd") || path.startsWith("/dev/stdin")) {
      throw Failure.usage("No table can be named after " + this + ". Give --table.");
    }
    return name;
  }

  /** The format that the extension promises. The server finds compression from the bytes. */
  String mediaType() {
    String name = lowerCaseName().replaceFirst(COMPRESSION + "$", "");
    int dot = name.lastIndexOf('.');
    return switch (dot < 0 ? "" : name.substring(dot + 1)) {
      case "csv" -> "text/csv";
      case "tsv", "tab" -> "text/tab-separated-values";
      case "ndjson", "jsonl" -> "application/x-ndjson";
      case "json" -> "application/json";
      case "parquet", "pq" -> "application/vnd.apache.parquet";
      case "xlsx" -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
      default -> "application/octet-stream";
    };
  }

  private String lowerCaseName() {
    // macOS spells accents as separate marks; the same name must reach the same table.
    return Normalizer.normalize(fileName(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return isStandardInput() ? "standard input" : path.toString();
  }
}
