package dev.berth.input;

import dev.berth.input.csv.CsvOptions;
import dev.berth.table.Kind;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A load's reading options, all checked before any of the file is read. */
public final class ReadOptions {

  /** What to do with a column that the table lacks. */
  enum Surplus {
    REFUSE,
    ADD,
    IGNORE
  }

  final Mode mode;
  final List<String> key;
  final @Nullable Format format;
  final Charset encoding;
  final CsvOptions csv;
  final boolean allowEmpty;
  final OptionalLong expectRows;
  final long maxRejects;
  final Map<String, String> renames;
  final boolean allowMissingColumns;
  final Surplus surplus;
  final Map<String, Kind> types;
  final boolean widen;
  final List<String> nulls;
  final boolean trim;
  final @Nullable Boolean decimalComma;
  final @Nullable Boolean dayFirst;
  final Map<String, DateTimeFormatter> datePatterns;
  final ZoneId zone;
  final Map<String, Boolean> round;

  private ReadOptions(Options options, @Nullable String contentType) {
    OptionValues values = new OptionValues(options);
    mode = options.mode();
    key = values.names(LoadOption.KEY);
    format =
        options
            .text(LoadOption.FORMAT)
            .map(Format::named)
            .orElse(contentType == null ? null : Format.ofContentType(contentType));
    encoding = values.encoding();
    csv = values.csv();
    allowEmpty = options.flag(LoadOption.ALLOW_EMPTY, false);
    expectRows = options.count(LoadOption.EXPECT_ROWS);
    maxRejects = options.count(LoadOption.MAX_REJECTS).orElse(0);
    renames = values.renames();
    allowMissingColumns = options.all(LoadOption.MISSING_COLUMNS).contains("allow");
    surplus =
        Surplus.valueOf(
            options.text(LoadOption.NEW_COLUMNS).orElse("refuse").toUpperCase(Locale.ROOT));
    types = values.types();
    widen = options.flag(LoadOption.WIDEN, false);
    nulls = options.all(LoadOption.NULL);
    trim = options.flag(LoadOption.TRIM, false);
    decimalComma = options.text(LoadOption.DECIMAL).map("comma"::equals).orElse(null);
    dayFirst = options.text(LoadOption.DATE_ORDER).map("dmy"::equals).orElse(null);
    datePatterns = values.datePatterns();
    zone = values.zone();
    round = values.round();
  }

  /** Reads the options, or refuses the first bad one by name with {@code BAD_REQUEST}. */
  public static ReadOptions of(Options options, @Nullable String contentType) {
    return new ReadOptions(options, contentType);
  }
}
