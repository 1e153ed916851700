package dev.berth.input;

import dev.berth.input.csv.CsvOptions;
import dev.berth.input.grid.GridOptions;
import dev.berth.input.json.JsonOptions;
import dev.berth.input.value.DateFormat;
import dev.berth.input.value.ValueRules;
import dev.berth.table.Kind;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grammar of each reading option that has one. */
record OptionValues(Options options) {
  /** Stands for every column, in an option that goes by column. */
  static final String EVERY_COLUMN = "*";

  private static final int MOST_HEADER_ROWS = 20;
  private static final int MOST_FOOTER_ROWS = 100_000;
  private static final int MOST_MARK_CHARACTERS = 16;

  private static final Pattern NDJSON_NAME =
      Pattern.compile("(?i)\\.(?:ndjson|jsonl)(?:\\.(?:gz|gzip|zst|zstd|zip))?$");
  private static final List<Kind> NAMEABLE_KINDS =
      Stream.of(Kind.values()).filter(kind -> kind != Kind.OTHER).toList();

  List<String> names(LoadOption option) {
    List<String> names = options.list(option);
    if (names.contains("")) {
      throw Options.invalid(option, String.join(",", names), "names separated by commas");
    }
    return names;
  }

  Optional<Charset> encoding() {
    Optional<String> name = options.text(LoadOption.ENCODING);
    try {
      return name.map(String::strip).map(Charset::forName);
    } catch (IllegalArgumentException e) {
      throw Options.invalid(
          LoadOption.ENCODING, name.orElseThrow(), "a character set, such as windows-1252");
    }
  }

  ZoneId zone() {
    String name = options.text(LoadOption.TIMEZONE).orElse("Z");
    try {
      // In a query, the plus of an offset arrives as a space.
      return ZoneId.of(name.replace(' ', '+'));
    } catch (DateTimeException e) {
      throw Options.invalid(LoadOption.TIMEZONE, name, "a zone such as Europe/Paris or -05:00");
    }
  }

  JsonOptions json() {
    String pointer = options.text(LoadOption.RECORDS).orElse(null);
    if (pointer != null && !pointer.matches("(?s)(?!.*~(?![01]))(?:/.*)?")) {
      throw Options.invalid(
          LoadOption.RECORDS,
          pointer,
          "a JSON Pointer, such as /data or /result/items, with ~0 for a key's ~ and ~1 for its /");
    }
    // Browsers and curl know no Content-Type for NDJSON, so its file's name has to say it.
    boolean namedNdjson =
        !options.has(LoadOption.FORMAT)
            && NDJSON_NAME.matcher(options.text(LoadOption.FILE_NAME).orElse("")).find();
    return new JsonOptions(pointer, options.flag(LoadOption.FLATTEN, false), namedNdjson);
  }

  CsvOptions csv() {
    String delimiter = options.text(LoadOption.DELIMITER).map(OptionValues::delimiter).orElse(null);
    char quote = character(LoadOption.QUOTE, '"');
    char escape = character(LoadOption.ESCAPE, CsvOptions.NONE);
    if (delimiter != null && (delimiter.indexOf(quote) >= 0 || delimiter.indexOf(escape) >= 0)) {
      throw Options.invalid(LoadOption.DELIMITER, delimiter, "neither the quote nor the escape");
    }
    String format = options.text(LoadOption.FORMAT).orElse("");
    if (format.equals("pgtext") && options.has(LoadOption.QUOTE) && quote != CsvOptions.NONE) {
      throw Options.invalid(
          LoadOption.QUOTE,
          "" + quote,
          "none in pgtext; a file with quotes is format=csv with escape=\\");
    }
    if (format.equals("pgtext")
        && ((options.has(LoadOption.ESCAPE) && escape != '\\')
            || (delimiter != null && delimiter.contains("\\")))) {
      throw Options.invalid(
          LoadOption.ESCAPE,
          options.text(LoadOption.ESCAPE).orElse("\\"),
          "a backslash in pgtext, and no part of the delimiter");
    }
    return new CsvOptions(
        delimiter,
        quote,
        escape == quote ? CsvOptions.NONE : escape,
        options.has(LoadOption.QUOTE),
        format.isEmpty() && !options.has(LoadOption.ESCAPE),
        options.all(LoadOption.NULL).contains("\\N"));
  }

  GridOptions grid() {
    Boolean header = options.text(LoadOption.HEADER).map("true"::equals).orElse(null);
    Integer headerRows = count(LoadOption.HEADER_ROWS, 1, MOST_HEADER_ROWS);
    if (headerRows != null && Boolean.FALSE.equals(header)) {
      throw Options.invalid(LoadOption.HEADER, "false", "true where header_rows is given");
    }
    String comment = options.text(LoadOption.COMMENT).orElse(null);
    if (comment != null && (comment.isBlank() || !isMark(comment))) {
      throw Options.invalid(
          LoadOption.COMMENT,
          comment,
          "what a comment starts with, such as #, which is %23 in a URL");
    }
    return new GridOptions(
        options.has(LoadOption.SKIP_ROWS) ? options.count(LoadOption.SKIP_ROWS).orElse(0) : null,
        headerRows != null ? Boolean.TRUE : header,
        names(LoadOption.COLUMNS),
        headerRows,
        count(LoadOption.SKIP_FOOTER, 0, MOST_FOOTER_ROWS),
        comment,
        options.text(LoadOption.SHORT_ROWS).map("pad"::equals).orElse(false));
  }

  private @Nullable Integer count(LoadOption option, int least, int most) {
    if (!options.has(option)) {
      return null;
    }
    long count = options.count(option).orElse(least);
    if (count < least || count > most) {
      throw Options.invalid(option, Long.toString(count), "from " + least + " to " + most);
    }
    return (int) count;
  }

  Map<String, String> renames() {
    return pairs(LoadOption.RENAME, "from:to", Function.identity());
  }

  Map<String, Kind> types() {
    return pairs(LoadOption.TYPES, "column:type", OptionValues::kind);
  }

  int firstYear() {
    long year = options.count(LoadOption.FIRST_YEAR).orElse(ValueRules.DEFAULT_FIRST_YEAR);
    if (year < 1000 || year > 9900) {
      throw Options.invalid(LoadOption.FIRST_YEAR, Long.toString(year), "a year from 1000 to 9900");
    }
    return (int) year;
  }

  Map<String, DateFormat> dateFormats() {
    Map<String, DateFormat> patterns = new LinkedHashMap<>();
    for (String value : options.all(LoadOption.DATE_FORMAT)) {
      // A pattern may hold both commas and colons.
      put(
          patterns,
          LoadOption.DATE_FORMAT,
          value,
          value.indexOf(':'),
          "column:pattern",
          this::dateFormat);
    }
    return patterns;
  }

  Map<String, Boolean> round() {
    Map<String, Boolean> columns = new LinkedHashMap<>();
    for (String name : names(LoadOption.ROUND)) {
      if (!name.equalsIgnoreCase("false")) {
        columns.put(name.equalsIgnoreCase("true") ? EVERY_COLUMN : name, true);
      }
    }
    return columns;
  }

  private <T> Map<String, T> pairs(LoadOption option, String form, Function<String, T> parser) {
    Map<String, T> pairs = new LinkedHashMap<>();
    for (String value : options.all(option)) {
      // A comma separates pairs, unless it is part of a heading.
      List<String> parts = List.of(value.split(",", -1));
      boolean several = parts.stream().allMatch(part -> part.contains(":"));
      for (String pair : several ? parts : List.of(value)) {
        put(pairs, option, pair, pair.lastIndexOf(':'), form, parser);
      }
    }
    return pairs;
  }

  private static <T> void put(
      Map<String, T> pairs,
      LoadOption option,
      String pair,
      int colon,
      String form,
      Function<String, T> parser) {
    if (colon <= 0 || pair.substring(colon + 1).isBlank()) {
      throw Options.invalid(option, pair, "written " + form);
    }
    T value = parser.apply(pair.substring(colon + 1).strip());
    if (pairs.put(pair.substring(0, colon).strip(), value) != null) {
      throw Options.invalid(option, pair, "given once for a column");
    }
  }

  private static Kind kind(String name) {
    return NAMEABLE_KINDS.stream()
        .filter(kind -> kind.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> Options.invalid(LoadOption.TYPES, name, "one of " + NAMEABLE_KINDS));
  }

  private DateFormat dateFormat(String text) {
    String expected =
        "epoch_s, epoch_ms, epoch_us, epoch_ns, or a java.time pattern for a whole date, time or"
            + " both, such as dd.MM.yyyy HH:mm";
    return DateFormat.of(text, firstYear())
        .orElseThrow(() -> Options.invalid(LoadOption.DATE_FORMAT, text, expected));
  }

  private static String delimiter(String value) {
    if (value.equalsIgnoreCase("tab") || value.equals("\\t")) {
      return "\t";
    }
    if (!isMark(value)) {
      throw Options.invalid(
          LoadOption.DELIMITER, value, "1 to " + MOST_MARK_CHARACTERS + " characters, or tab");
    }
    return value;
  }

  private static boolean isMark(String value) {
    return !value.isEmpty()
        && value.length() <= MOST_MARK_CHARACTERS
        && value.chars().noneMatch(c -> isLineEnd((char) c));
  }

  private char character(LoadOption option, char otherwise) {
    String value = options.text(option).orElse(null);
    if (value == null) {
      return otherwise;
    }
    if (value.isEmpty() || value.equalsIgnoreCase("none")) {
      return CsvOptions.NONE;
    }
    if (value.length() != 1 || value.charAt(0) > '~' || isLineEnd(value.charAt(0))) {
      throw Options.invalid(option, value, "one ASCII character, or none");
    }
    return value.charAt(0);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
