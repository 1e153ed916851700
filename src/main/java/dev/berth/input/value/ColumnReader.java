package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a file, and learns its type while doing so. Inference and loading run the
 * same converters, so a value that has been read is a value that the type was chosen to hold.
 */
public final class ColumnReader {
  private final Ladder ladder;
  private final ColumnState state;
  private final byte[][] nulls;
  private final boolean tidies;

  private final TextReason textReason = new TextReason();

  private Row scratch = new Row(1);
  private int rung;
  private Converter converter;
  private @Nullable Clues clues;
  private boolean hasContent;
  private boolean hasValues;

  private @Nullable Doubt doubt;

  /** The first value such as 1.200, which another column may put in doubt many rows later. */
  private @Nullable Doubt presumed;

  public ColumnReader(Ladder ladder, ValueRules rules) {
    this.ladder = ladder;
    this.state = new ColumnState(rules);
    this.nulls = rules.nulls().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    this.tidies = rules.trim() || nulls.length > 0;
    this.converter = converterOf(0);
    this.clues = converter.clues();
  }

  public ColumnType type() {
    return converter.type;
  }

  /** Whether any cell that was learnt from has been other than blank. */
  public boolean hasContent() {
    return hasContent;
  }

  /** Puts a cell's value into the row, or tells why the column's present type cannot hold it. */
  public @Nullable Fault read(Cell cell, Row row, int column) {
    if (cell.form == Cell.Form.NULL || (tidies && isNullByOption(cell))) {
      row.setNull(column);
      return null;
    }
    if (cell.form == Cell.Form.FAULTY) {
      return cell.fault;
    }
    Fault fault = convert(converter, cell, row, column);
    if (fault == null) {
      return null;
    }
    if (cell.isBlank() || cell.isNullMarker()) {
      return readAsNull(cell, row, column, fault);
    }
    Fault ofBytes = fault.isOfType() && cell.isText() ? TextConverter.check(cell) : null;
    return ofBytes != null ? ofBytes : fault;
  }

  /** Whether the last value put the decimal mark or the date order in doubt, or reversed it. */
  public boolean isUpset() {
    return clues != null && clues.isUpset();
  }

  /** Takes a cell into account, climbing to the first type that holds it and all before it. */
  public void learn(Cell cell, long line) {
    hasContent = hasContent || !cell.isBlank();
    Fault fault = read(cell, scratch, 0);
    if (fault != null && fault.isOfType()) {
      climb(cell, line, fault);
    } else if (fault == null && !hasValues && !scratch.isNull(0)) {
      hasValues = ladder.rungs().get(rung).takes() != Ladder.Takes.NOTHING;
    }
    if (clues == null || clues.verdict() == Clues.Verdict.SETTLED) {
      doubt = null;
    } else if (doubt == null) {
      doubt = Doubt.between(clues.options(), cell, line);
    }
    if (presumed == null && presumesDecimalPoint()) {
      presumed = Doubt.between(state.marks.options(), cell, line);
    }
    if (rung > 0 && type().kind() == Kind.TEXT) {
      textReason.see(cell, line);
    }
  }

  /** Whether a number had a decimal comma, even if a later value made the column text. */
  public boolean showsDecimalComma() {
    return state.marks.showsComma();
  }

  /** Whether the column's points are read as decimal marks only for want of a sign against it. */
  public boolean presumesDecimalPoint() {
    return clues instanceof DecimalMarks marks && marks.presumesPoint();
  }

  /** Gives values such as 1.200 two readings, unless this column's other values choose one. */
  public void heedDecimalCommaIn(String column) {
    state.marks.heedCommaIn(column);
  }

  /** Whether later values may yet choose between two readings. */
  public boolean isOpen() {
    return clues != null && clues.verdict() == Clues.Verdict.OPEN;
  }

  /** Whether the values learnt contradict each other, and the column has no other type to go to. */
  public boolean isBeyondSettling() {
    return clues != null && clues.verdict() == Clues.Verdict.MIXED && !mayBecomeText();
  }

  /**
   * Fixes the reading on what has been learnt. A new column with two readings becomes text.
   *
   * @return the doubt that remains, if the column cannot become text
   */
  public @Nullable Doubt settle() {
    String rival = presumesDecimalPoint() ? state.marks.contestedBy() : null;
    if (rival != null && presumed != null) {
      doubt = presumed.besideCommaIn(rival);
    }
    if (doubt != null && mayBecomeText()) {
      textReason.twoReadings(doubt);
      doubt = null;
      moveTo(ladder.rungs().size() - 1, converterOf(ladder.rungs().size() - 1));
    }
    if (clues != null) {
      clues.relyOn();
    }
    return doubt;
  }

  /** Forgets what was counted for the notes, before another pass. */
  public void startPass() {
    state.clearCounts();
  }

  /** Lets go of the pass's buffers, which may be huge and are no longer under a claim. */
  public void endPass() {
    scratch = new Row(1);
    converter = converterOf(rung);
  }

  public void addNotes(String column, List<String> notes) {
    String finding = clues != null ? clues.finding() : null;
    if (finding != null) {
      notes.add("Column " + column + ": " + finding + ".");
    }
    if (type().kind() == Kind.TEXT) {
      textReason.addNote(column, notes);
    }
    state.addNotes(column, notes);
  }

  private void climb(Cell cell, long line, Fault fault) {
    boolean bound = hasValues || ladder.existing();
    for (int next = rung + 1; next < ladder.rungs().size(); next++) {
      Kind kind = ladder.rungs().get(next).type().kind();
      if ((bound && !Ladder.includes(kind, type().kind()))
          || (kind == Kind.JSON && cell.form != Cell.Form.NESTED)) {
        continue;
      }
      Converter candidate = converterOf(next);
      if (convert(candidate, cell, scratch, 0) == null) {
        if (kind == Kind.TEXT && (bound || fault != Fault.UNFORESEEN)) {
          textReason.misfit(cell, line, fault);
        }
        moveTo(next, candidate);
        hasValues = true;
        return;
      }
    }
  }

  private void moveTo(int next, Converter candidate) {
    rung = next;
    converter = candidate;
    clues = candidate.clues();
  }

  private boolean mayBecomeText() {
    Ladder.Rung last = ladder.rungs().get(ladder.rungs().size() - 1);
    return !ladder.existing() && last.type().kind() == Kind.TEXT;
  }

  private Converter converterOf(int index) {
    Ladder.Rung step = ladder.rungs().get(index);
    return step.takes() == Ladder.Takes.NOTHING
        ? new VacantConverter(step.type(), state)
        : Converter.of(step.type(), step.takes() == Ladder.Takes.SUGGESTIVE, state);
  }

  private static @Nullable Fault convert(Converter with, Cell cell, Row row, int column) {
    if (cell.form == Cell.Form.TYPED) {
      return with.adopt(cell, row, column);
    }
    return with.parse(cell, row, column);
  }

  private @Nullable Fault readAsNull(Cell cell, Row row, int column, Fault fault) {
    if (type().kind() == Kind.TEXT) {
      return fault;
    }
    if (!cell.isBlank()) {
      state.count(Remark.NULL_MARKER);
    }
    row.setNull(column);
    return null;
  }

  private boolean isNullByOption(Cell cell) {
    if (cell.form == Cell.Form.TYPED) {
      return nulls.length > 0 && state.rules.nulls().contains(cell.text());
    }
    if (!cell.isText() && cell.form != Cell.Form.LITERAL && cell.form != Cell.Form.FAULTY) {
      return false;
    }
    if (state.rules.trim()) {
      cell.trim();
    }
    int from = cell.firstVisible();
    int to = cell.visibleEnd(from);
    for (byte[] marker : nulls) {
      if (Arrays.equals(marker, 0, marker.length, cell.bytes, cell.start, cell.end)
          || (from < to && Arrays.equals(marker, 0, marker.length, cell.bytes, from, to))) {
        return true;
      }
    }
    return cell.form == Cell.Form.BARE && cell.start == cell.end;
  }
}
