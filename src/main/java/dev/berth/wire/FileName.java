package dev.berth.wire;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the name of a file says about it. The command and the server read it alike. */
public record FileName(String name) {
  private static final String COMPRESSION = "(\\.(gz|gzip|zst|zstd|zip|snappy))*";
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          COMPRESSION
              + "(\\.(csv|tsv|tab|psv|txt|dat|json|jsonl|ndjson|parquet|pq|xlsx|xlsm))?"
              + COMPRESSION
              + "$");

  /** How Spark, Hive, Redshift, DuckDB and BigQuery number the files of one export. */
  private static final Pattern PART =
      Pattern.compile("(part|data)_?[0-9].*|[0-9][0-9_]*(part_[0-9]+)?");

  /**
   * Hidden files, what macOS and Windows add to a folder, and the markers beside an export's parts.
   */
  private static final Pattern CLUTTER =
      Pattern.compile(
          "(?is)\\.(?!\\.?$).*|__MACOSX|Thumbs\\.db|desktop\\.ini"
              + "|_temporary|_SUCCESS|_(common_)?metadata|_(started|committed)_.*");

  /** Whether nobody meant the file at this relative path to be loaded. */
  public static boolean isClutter(String path) {
    return Stream.of(path.split("[/\\\\]", -1)).anyMatch(name -> CLUTTER.matcher(name).matches());
  }

  /** The same rule as {@link #tableName}, for a name without an extension. */
  public static String tableFor(String title) {
    return lowerCase(title).replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ").strip().replace(' ', '_');
  }

  /**
   * The table of a file that was found in a directory or an archive. A numbered part is named for
   * its directory.
   *
   * @param directory the name of the one that it is in; empty if there is none
   */
  public String tableIn(String directory) {
    if (!isPart() || directory.isEmpty()) {
      return tableName();
    }
    if (directory.contains("=")) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The directory %s holds a column's value in its name, which Berth does not load. Export the files with that column in them."
              .formatted(directory));
    }
    return new FileName(directory).tableName();
  }

  /** {@code Sales Q1.csv.gz} is {@code sales_q1}. Empty if the name has no letter or digit. */
  public String tableName() {
    return tableFor(EXTENSIONS.matcher(lowerCase(name)).replaceFirst(""));
  }

  /**
   * Whether it may hold several tables: a workbook, or a zip that is not named for one file in it.
   */
  public boolean isBundle() {
    String lower = lowerCase(name);
    return lower.matches("(?s).*\\.xls[xm]")
        || (lower.endsWith(".zip") && EXTENSIONS.matcher(lower).replaceFirst(".zip").equals(lower));
  }

  /** Whether it is named as a file of rows, rather than as a README or a picture. */
  public boolean isData() {
    String lower = lowerCase(name);
    String stem = EXTENSIONS.matcher(lower).replaceFirst("");
    return !stem.matches("readme|licen[cs]e") && (!stem.equals(lower) || isPart());
  }

  /** The format that the extension promises. The server finds compression from the bytes. */
  public String mediaType() {
    String name = lowerCase(this.name).replaceFirst(COMPRESSION + "$", "");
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

  private boolean isPart() {
    return PART.matcher(tableName()).matches();
  }

  /** macOS spells accents as separate marks; the same name must reach the same table. */
  private static String lowerCase(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
