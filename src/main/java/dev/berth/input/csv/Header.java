package dev.berth.input.csv;

import dev.berth.input.value.Fault;
import dev.berth.input.value.Lookalike;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a file's columns are called, and where its rows begin.
 *
 * @param lastLine the last line on which a title or the header starts; 0 without either
 */
record Header(List<String> headings, long lastLine) {

  /** What the rows below suggest that the first row is. */
  private enum Look {
    DATA,
    NAMES,
    EITHER
  }

  static Header find(Sample sample, CsvOptions options, KnownColumns table, List<String> notes) {
    if (Boolean.FALSE.equals(options.header())) {
      return absent(sample, options, table);
    }
    int titleRows = sample.titleRows();
    Sample.Line first = sample.lines().get(titleRows);
    List<Sample.Line> below = sample.lines().subList(titleRows + 1, sample.lines().size());
    if (options.header() == null && !isHeader(first, below, options.columns(), table)) {
      return absent(sample, options, table);
    }
    check(first, below);
    for (Sample.Line title : sample.lines().subList(0, titleRows)) {
      notes.add("Skipped line " + title.number() + ", a title above the header.");
    }
    if (options.columns().isEmpty()) {
      return new Header(first.cells(), first.number());
    }
    if (options.header() == null) {
      notes.add("Skipped line " + first.number() + ", a header whose names columns replaces.");
    }
    return new Header(given(options.columns(), first.width()), first.number());
  }

  private static boolean isHeader(
      Sample.Line first, List<Sample.Line> below, List<String> columns, KnownColumns table) {
    Look look = look(first, below);
    if (columns.isEmpty()) {
      if (look == Look.DATA && !table.namesAny(first.cells())) {
        throw malformed(
            first,
            "reads as data, not as a header. Set header=false, with columns=… to name the columns,"
                + " or header=true if these are their names.");
      }
      return true;
    }
    boolean repeatsNames =
        IntStream.range(0, Math.min(columns.size(), first.width()))
            .allMatch(i -> columns.get(i).equalsIgnoreCase(first.cells().get(i).strip()));
    if (look == Look.EITHER && !repeatsNames) {
      throw malformed(
          first, "may be a header or a row. With columns, say which: header=true or header=false.");
    }
    return look == Look.NAMES || repeatsNames;
  }

  private static Look look(Sample.Line first, List<Sample.Line> below) {
    Lookalike lookalike = new Lookalike();
    Look look = Look.EITHER;
    for (int i = 0; i < first.width(); i++) {
      String top = first.cells().get(i);
      if (lookalike.isMissing(top)) {
        continue;
      }
      boolean value = lookalike.isNumberOrDate(top);
      if (below.isEmpty() ? value : holdsNumbersOrDates(i, below, lookalike)) {
        if (!value) {
          return Look.NAMES;
        }
        look = Look.DATA;
      }
    }
    return look;
  }

  private static boolean holdsNumbersOrDates(int i, List<Sample.Line> lines, Lookalike lookalike) {
    boolean any = false;
    for (Sample.Line line : lines) {
      if (i < line.width() && !lookalike.isMissing(line.cells().get(i))) {
        if (!lookalike.isNumberOrDate(line.cells().get(i))) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  private static void check(Sample.Line header, List<Sample.Line> below) {
    if (!header.validUtf8()) {
      throw malformed(header, Fault.NOT_UTF8.finding() + ": " + Fault.NOT_UTF8.remedy() + ".");
    }
    if (!below.isEmpty() && below.stream().noneMatch(line -> line.width() == header.width())) {
      throw malformed(
          below.get(0),
          "has "
              + Plural.of(below.get(0).width(), "field")
              + ", but the header on line "
              + header.number()
              + " has "
              + header.width()
              + ". Correct the header, set skip_rows if it is a title, or set delimiter.");
    }
  }

  private static Header absent(Sample sample, CsvOptions options, KnownColumns table) {
    int width = sample.width();
    if (!options.columns().isEmpty()) {
      return new Header(given(options.columns(), width), 0);
    }
    return new Header(
        table.inOrder().size() == width ? table.inOrder() : Collections.nCopies(width, ""), 0);
  }

  private static List<String> given(List<String> columns, int width) {
    if (columns.size() != width) {
      throw new Refusal(
          Code.SCHEMA_MISMATCH,
          "The option columns gives "
              + Plural.of(columns.size(), "name")
              + ", but the file has "
              + Plural.of(width, "column")
              + ". Give one name for each.");
    }
    return columns;
  }

  private static Refusal malformed(Sample.Line line, String finding) {
    return Refusal.ofRow(Code.MALFORMED_INPUT, line.number(), finding);
  }
}
