package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.csv.CsvOptions;
import dev.berth.input.grid.GridOptions;
import dev.berth.input.json.JsonOptions;
import dev.berth.input.value.DateFormat;
import dev.berth.table.Kind;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A load's reading options, all checked before any of the file is read. */
public final class ReadOptions {

  /** What to do with a column that the table lacks. */
  enum UnknownColumns {
    REFUSE,
    ADD,
    IGNORE
  }

  /** How far a column that the file has outgrown may change. */
  enum Widen {
    FALSE,
    /** Within its kind of type. */
    TRUE,
    TEXT
  }

  private final Options given;
  private final ContentType contentType;
  private final Optional<Charset> encoding;
  private final CsvOptions csv;
  private final GridOptions grid;

  final boolean mayAlter;
  final Mode mode;
  final List<String> key;
  final @Nullable Format format;
  final @Nullable String member;
  final @Nullable String sheet;
  final JsonOptions json;
  final boolean allowEmpty;
  final OptionalLong expectRows;
  final long maxRejects;
  final Map<String, String> renames;
  final boolean refuseMissingColumns;
  final UnknownColumns unknownColumns;
  final Map<String, Kind> types;
  final Widen widen;
  final List<String> nulls;
  final boolean trim;
  final @Nullable Boolean decimalComma;
  final @Nullable Boolean dayFirst;
  final @Nullable Boolean percentAsFraction;
  final Map<String, DateFormat> dateFormats;
  final int firstYear;
  final ZoneId zone;
  final Map<String, Boolean> round;

  private ReadOptions(Options options, ContentType contentType, boolean mayAlter) {
    this.given = options;
    this.contentType = contentType;
    this.mayAlter = mayAlter;
    OptionValues values = new OptionValues(options);
    mode = options.mode();
    key = values.names(LoadOption.KEY);
    format = options.text(LoadOption.FORMAT).map(Format::named).orElse(contentType.format());
    member = options.text(LoadOption.MEMBER).orElse(null);
    sheet = options.text(LoadOption.SHEET).orElse(null);
    encoding = values.encoding();
    csv = values.csv();
    grid = values.grid();
    json = values.json();
    allowEmpty = options.flag(LoadOption.ALLOW_EMPTY, false);
    expectRows = options.count(LoadOption.EXPECT_ROWS);
    maxRejects = options.count(LoadOption.MAX_REJECTS).orElse(0);
    renames = values.renames();
    refuseMissingColumns =
        options.text(LoadOption.MISSING_COLUMNS).map("refuse"::equals).orElse(mode == Mode.REPLACE);
    unknownColumns =
        UnknownColumns.valueOf(
            options.text(LoadOption.NEW_COLUMNS).orElse("refuse").toUpperCase(Locale.ROOT));
    types = values.types();
    widen = Widen.valueOf(options.text(LoadOption.WIDEN).orElse("false").toUpperCase(Locale.ROOT));
    nulls = options.all(LoadOption.NULL);
    trim = options.flag(LoadOption.TRIM, false);
    decimalComma = options.text(LoadOption.DECIMAL).map("comma"::equals).orElse(null);
    dayFirst = options.text(LoadOption.DATE_ORDER).map("dmy"::equals).orElse(null);
    percentAsFraction = options.text(LoadOption.PERCENT).map("fraction"::equals).orElse(null);
    dateFormats = values.dateFormats();
    firstYear = values.firstYear();
    zone = values.zone();
    round = values.round();
  }

  /**
   * Reads the options, or refuses the first bad one by name with {@code BAD_REQUEST}.
   *
   * @param mayAlter whether the sender may add and widen columns, so that messages can advise it
   */
  public static ReadOptions of(Options options, @Nullable String contentType, boolean mayAlter) {
    return new ReadOptions(
        options, new ContentType(Objects.requireNonNullElse(contentType, "")), mayAlter);
  }

  /** The same options for one of several files, whose name and type may declare its format. */
  ReadOptions forFile(@Nullable String name, @Nullable String type) {
    return of(given.without(LoadOption.FILE_NAME).orFileName(name), type, mayAlter);
  }

  /** The option, or else what {@code Content-Type} says. */
  Charset encoding() {
    return encoding.or(contentType::charset).orElse(UTF_8);
  }

  CsvOptions csv() {
    return csv;
  }

  /** The options, with what {@code Content-Type} says about a header unless they say it. */
  GridOptions grid() {
    return grid.header() != null ? grid : contentType.header().map(grid::orHeader).orElse(grid);
  }
}
