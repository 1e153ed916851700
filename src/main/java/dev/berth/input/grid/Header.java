package dev.berth.input.grid;

import dev.berth.input.grid.ColumnProfile.RowKind;
import dev.berth.input.value.Fault;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's columns are called, and where its rows begin.
 *
 * @param lastLine the line on which the header's last row starts; 0 without a header
 * @param fields how many fields a row may have, if those past the headings are empty
 * @param below the first rows of data
 * @param units advice for the rows just below the header, if they may belong to it
 */
record Header(
    List<String> headings, long lastLine, int fields, List<Line> below, @Nullable Units units) {
  static final Header NONE = new Header(List.of(), 0, 0, List.of(), null);

  /** Rows of words above columns of numbers or dates, and the option that would skip them. */
  record Units(long lastLine, String advice) {}

  static Header find(Sample sample, GridOptions options, KnownColumns table, List<String> notes) {
    TableLayout outline = new TableLayout(sample, options, table);
    Refusal flaw = outline.top().flaw();
    if (flaw != null && (!options.deniesHeader() || outline.width() == 0)) {
      throw flaw;
    }
    if (options.deniesHeader()
        || (options.header() == null && !isHeader(outline, options.columns(), table))) {
      return absent(sample.lines(), Sample.usedWidth(sample.lines()), options, table);
    }
    Integer headerRows = options.headerRows();
    List<Line> rows = outline.header(headerRows == null ? 1 : headerRows);
    outline.skipPreamble(rows.get(0), notes);
    rows.forEach(Header::checkReadable);
    Line last = rows.get(rows.size() - 1);
    List<Line> below = sample.lines().stream().filter(l -> l.number() > last.number()).toList();
    Units units = headerRows == null ? units(last, below, table) : null;
    List<String> headings = join(rows, table);
    int fields = fieldsOfRows(headings.size(), below);
    if (fields < headings.size() && fields >= Sample.usedWidth(rows)) {
      // Only the header ends in a separator.
      fields = headings.size();
      headings = headings.subList(0, Sample.commonWidth(below));
    }
    fields = Math.max(fields, headings.size());
    if (!options.columns().isEmpty()) {
      if (options.header() == null) {
        notes.add("Skipped line " + last.number() + ", a header whose names columns replaces.");
      }
      int used = Math.max(Sample.usedWidth(rows), Sample.usedWidth(below));
      headings = given(options.columns(), Math.min(used, headings.size()), headings.size());
    }
    checkWidth(last, fields, below);
    return new Header(headings, last.number(), fields, below, units);
  }

  /** A dump starts with its first row, and an empty field at a row's end is a value. */
  static Header ofDump(Sample sample, GridOptions options, KnownColumns table) {
    if (options.deniesHeader()) {
      return absent(sample.lines(), Integer.MAX_VALUE, options, table);
    }
    Integer headerRows = options.headerRows();
    List<Line> rows = sample.lines().stream().limit(headerRows == null ? 1 : headerRows).toList();
    rows.forEach(Header::checkReadable);
    List<String> headings = join(rows, table);
    int width = headings.size();
    return new Header(
        options.columns().isEmpty() ? headings : given(options.columns(), width, width),
        rows.get(rows.size() - 1).number(),
        width,
        List.of(),
        null);
  }

  private static boolean isHeader(TableLayout outline, List<String> columns, KnownColumns table) {
    Line first = outline.top();
    RowKind look = new ColumnProfile(outline.below()).look(first);
    if (columns.isEmpty()) {
      if (look == RowKind.DATA && !table.namesAny(first.cells())) {
        throw malformed(
            first,
            "reads as data, not as a header. Set header=false, with columns=… to name the columns,"
                + " or header=true if these are their names.");
      }
      return true;
    }
    boolean repeatsNames = repeats(first, columns);
    if (look == RowKind.EITHER && !repeatsNames) {
      throw malformed(
          first, "may be a header or a row. With columns, say which: header=true or header=false.");
    }
    return look == RowKind.NAMES || repeatsNames;
  }

  /** Whether a row has these names, as far as both go. */
  static boolean repeats(Line line, List<String> names) {
    return IntStream.range(0, Math.min(names.size(), line.width()))
        .allMatch(i -> names.get(i).equalsIgnoreCase(line.cell(i).strip()));
  }

  private static List<String> join(List<Line> rows, KnownColumns table) {
    if (rows.size() == 1) {
      return rows.get(0).cells();
    }
    List<Line> named = rows.stream().filter(row -> !row.isRule()).toList();
    int width = named.stream().mapToInt(Line::width).max().orElse(rows.get(0).width());
    return IntStream.range(0, width).mapToObj(column -> known(named, column, table)).toList();
  }

  /** The joined heading, or one of its cells if the table only knows that, as without a unit. */
  private static String known(List<Line> rows, int column, KnownColumns table) {
    String joined = heading(rows, column);
    Stream<String> parts =
        rows.stream()
            .filter(row -> Collections.frequency(row.cells(), row.cell(column)) == 1)
            .map(row -> row.cell(column));
    return Stream.concat(Stream.of(joined), parts)
        .filter(name -> table.namesAny(List.of(name)))
        .findFirst()
        .orElse(joined);
  }

  private static String heading(List<Line> rows, int column) {
    StringJoiner heading = new StringJoiner(" ");
    for (Line row : rows) {
      Line lowest = rows.get(rows.size() - 1);
      String name = lowest.cell(column);
      int from = column;
      // A merged cell is written once. Names that repeat below it show how far it reaches.
      if (!name.isBlank() && Collections.frequency(lowest.cells(), name) > 1) {
        while (from > 0 && row.cell(from).isBlank()) {
          from--;
        }
      }
      if (!row.cell(from).isBlank()) {
        heading.add(row.cell(from).strip());
      }
    }
    return heading.toString();
  }

  /** How many fields most rows have, unless they have values past the header's end. */
  private static int fieldsOfRows(int headings, List<Line> below) {
    int common = Sample.commonWidth(below);
    if (common == 0) {
      return headings;
    }
    List<Line> alike = below.stream().filter(line -> line.width() == common).toList();
    // A row of the header's width, above any footer, shows that the others have a field too many.
    boolean everyRow =
        below.stream().limit(below.size() - 1L).noneMatch(line -> line.width() == headings);
    return Sample.usedWidth(alike) > headings || (common > headings && !everyRow)
        ? headings
        : common;
  }

  private static @Nullable Units units(Line header, List<Line> below, KnownColumns table) {
    int count = 0;
    while (count < Math.min(3, below.size())
        && (below.get(count).isRule()
            || new ColumnProfile(below.subList(count + 1, below.size()))
                .areNamedBy(below.get(count)))) {
      count++;
    }
    if (count == 0) {
      return null;
    }
    List<Line> rows = below.subList(0, count);
    Line last = rows.get(count - 1);
    String option = "header_rows=" + (1 + count + rows.stream().mapToLong(Line::blanksAbove).sum());
    if (last.isRule() && (count == 1 || header.width() > 1)) {
      throw malformed(
          last,
          "is a rule under the header. Set "
              + option
              + " to skip it, or header_rows=1 if it is data.");
    }
    // A table's types refuse such a row, but in a new table it would make the columns text.
    if (table.inOrder().isEmpty()
        && header.width() > 1
        && new ColumnProfile(below.subList(count, below.size())).haveUnitsIn(last)) {
      throw malformed(
          last,
          "reads as units or more headings. Set "
              + option
              + " to join it to the header, or header_rows=1 if it is data.");
    }
    return new Units(
        last.number(),
        "If the header goes on to line %s, as with a row of units, set %s."
            .formatted(last.number(), option));
  }

  private static void checkReadable(Line header) {
    Refusal flaw = header.flaw();
    if (flaw != null) {
      throw flaw;
    }
    if (!header.validUtf8()) {
      throw malformed(header, Fault.NOT_UTF8.finding() + ": " + Fault.NOT_UTF8.remedy() + ".");
    }
  }

  /** Refuses a header that is too short for every row. */
  private static void checkWidth(Line header, int fields, List<Line> below) {
    if (!below.isEmpty() && below.stream().allMatch(line -> line.width() > fields)) {
      throw malformed(
          below.get(0),
          "has %s, but the header on line %s has %s. Correct the header, set skip_rows=%s if it is a title, or set %s."
              .formatted(
                  Plural.of(below.get(0).width(), "field"),
                  header.number(),
                  header.width(),
                  header.number(),
                  header.width() == 1
                      ? "delimiter=tab if the file has one column and no tabs"
                      : "delimiter"));
    }
  }

  private static Header absent(
      List<Line> lines, int usedWidth, GridOptions options, KnownColumns table) {
    boolean pads = options.padsShortRows();
    int fields =
        pads ? lines.stream().mapToInt(Line::width).max().orElse(0) : Sample.commonWidth(lines);
    int used = Math.min(fields, usedWidth);
    List<String> names = options.columns().isEmpty() ? table.inOrder() : options.columns();
    int most = pads ? Math.max(fields, names.size()) : fields;
    if (!options.columns().isEmpty()) {
      return new Header(given(names, used, most), 0, most, lines, null);
    }
    return !names.isEmpty() && names.size() >= used && names.size() <= most
        ? new Header(names, 0, most, lines, null)
        : new Header(Collections.nCopies(fields, ""), 0, fields, lines, null);
  }

  /** The names that were given. Empty fields at the end of every row need none. */
  private static List<String> given(List<String> columns, int least, int most) {
    if (columns.size() < least || columns.size() > most) {
      throw new Refusal(
          Code.SCHEMA_MISMATCH,
          "The option columns gives "
              + Plural.of(columns.size(), "name")
              + ", but the file has "
              + Plural.of(most, "column")
              + ". Give one name for each.");
    }
    return columns;
  }

  private static Refusal malformed(Line line, String finding) {
    return Refusal.ofRow(Code.MALFORMED_INPUT, line.number(), finding);
  }
}
