package dev.berth.input.grid;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The table in a grid, with its header found. A format that has more to tell extends it. */
public class GridSource implements Source {
  private final Grid grid;
  private final GridOptions options;
  private final Header header;
  private final List<String> notes;

  /** The line on which the footer to skip starts. */
  private final long footerLine;

  /** Starts with the notes that the format made in opening the grid. */
  public GridSource(
      Grid grid, GridOptions options, KnownColumns table, Bounds bounds, List<String> notes) {
    this(grid, Sample.of(grid, options), options, table, bounds, notes);
  }

  /** For a format that has already taken a sample. */
  public GridSource(
      Grid grid,
      Sample sample,
      GridOptions options,
      KnownColumns table,
      Bounds bounds,
      List<String> notes) {
    this.grid = grid;
    this.options = options;
    this.notes = new ArrayList<>(notes);
    Refusal broken = sample.broken();
    if (sample.lines().isEmpty() && broken != null) {
      throw broken;
    }
    header = sample.lines().isEmpty() ? Header.NONE : findHeader(sample, table);
    List<String> headings = header.headings();
    if (headings.size() > bounds.columns() && !headings.get(bounds.columns()).isBlank()) {
      throw bounds.tooManyColumns(Math.max(1, header.lastLine()));
    }
    Header.Units units = header.units();
    if (units != null) {
      this.notes.add(units.advice());
    }
    footerLine = options.footerRows() == 0 ? Long.MAX_VALUE : findFooter();
  }

  @Override
  public final List<String> headings() {
    return header.headings();
  }

  @Override
  public Records records() {
    return new GridRecords(
        grid, options, header, () -> new Cursor(grid, options, header.lastLine(), footerLine));
  }

  @Override
  public final boolean isEmpty() {
    return header.headings().isEmpty();
  }

  @Override
  public final List<String> notes() {
    return notes;
  }

  private Header findHeader(Sample sample, KnownColumns table) {
    if (!grid.isDump()) {
      return Header.find(sample, options, table, notes);
    }
    Line first = sample.lines().get(0);
    List<String> names = options.columns().isEmpty() ? table.inOrder() : options.columns();
    if (options.header() == null && names.size() == first.width() && Header.repeats(first, names)) {
      throw Refusal.ofRow(
          Code.MALFORMED_INPUT,
          first.number(),
          "has the columns' names. Set header=true to skip it, or header=false if it is data.");
    }
    return Header.ofDump(sample, options.orHeader(false), table);
  }

  /** Reads the file through, because holding rows back would take memory without bound. */
  private long findFooter() {
    Deque<Long> last = new ArrayDeque<>();
    try (Cursor cursor = new Cursor(grid, options, header.lastLine(), Long.MAX_VALUE)) {
      while (cursor.next()) {
        if (last.size() == options.footerRows()) {
          last.removeFirst();
        }
        last.addLast(cursor.rows.line());
      }
    }
    return last.isEmpty() ? Long.MAX_VALUE : last.getFirst();
  }
}
