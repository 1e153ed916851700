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
  private final TypeLadder ladder;
  private final ColumnState state;
  private final byte[][] nulls;
  private final boolean tidies;

  private final TextReason textReason;

  private Row scratch = new Row(1);
  private int rung;
  private Converter converter;
  private @Nullable ConventionClues clues;
  private boolean hasContent;
  private boolean hasValues;

  private @Nullable Doubt doubt;

  /** The first value such as 1.200, which another column may put in doubt many rows later. */
  private @Nullable Doubt presumed;

  /** The first value that is too weak to decide the type alone, and the evidence it needs. */
  private @Nullable Doubt unproven;

  private Fault lack = Fault.NO_AMOUNT;

  /** {@code inferred} tells that an existing column has its type only from an earlier file. */
  public ColumnReader(TypeLadder ladder, ValueRules rules, boolean inferred) {
    this.ladder = ladder;
    this.state = new ColumnState(rules, inferred);
    this.textReason = new TextReason(ladder, state);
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
    if (cell.notation == Cell.Notation.NULL || (tidies && isNullByOption(cell))) {
      row.setNull(column);
      return null;
    }
    if (cell.notation == Cell.Notation.FAULTY) {
      return cell.fault;
    }
    Fault fault = converter.convert(cell, row, column);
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
  public boolean conventionChanged() {
    return clues != null && clues.conventionChanged();
  }

  /** Takes a cell into account, climbing to the first type that holds it and all before it. */
  public void learn(Cell cell, long line) {
    hasContent = hasContent || !cell.isBlank();
    boolean wasMixed =
        doubt != null && clues != null && clues.verdict() == ConventionClues.Verdict.MIXED;
    Fault fault = read(cell, scratch, 0);
    if (fault != null && fault.isOfType()) {
      climb(cell, fault);
    } else if (fault == null && !hasValues && !scratch.isNull(0)) {
      hasValues = ladder.rungs().get(rung).takes() != TypeLadder.Takes.NOTHING;
    }
    if (clues == null || clues.verdict() == ConventionClues.Verdict.SETTLED) {
      doubt = null;
    } else if (clues.verdict() == ConventionClues.Verdict.MIXED && !wasMixed) {
      doubt =
          mayBecomeText()
              ? new Doubt(line, cell.shown(), "Its values contradict each other.")
              : Doubt.contradiction(clues.options(), cell, line);
    } else if (doubt == null) {
      doubt = Doubt.between(clues.options(), cell, line);
    }
    Fault lacking = lackOfEvidence();
    if (lacking == null) {
      unproven = null;
    } else if (unproven == null) {
      unproven = new Doubt(line, cell.shown(), "");
      lack = lacking;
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

  /** Whether the column holds numbers, one of which has a point that cannot mark thousands. */
  public boolean showsDecimalPoint() {
    return clues instanceof DecimalMarks marks && marks.showsPoint() && unproven == null;
  }

  /** Says whether any column {@link #showsDecimalPoint}, which settles 1.200 among semicolons. */
  public void heedDecimalPoint(boolean shown) {
    state.marks.heedPoint(shown);
  }

  /** Whether the point is taken as the decimal mark by default, without evidence. */
  public boolean presumesDecimalPoint() {
    return clues instanceof DecimalMarks marks && marks.presumesPoint();
  }

  /** Gives values such as 1.200 two readings, unless this column's other values choose one. */
  public void heedDecimalCommaIn(String column) {
    state.marks.heedCommaIn(column);
  }

  /** Whether later values may yet choose between two readings, or confirm the type. */
  public boolean isOpen() {
    return unproven != null || (clues != null && clues.verdict() == ConventionClues.Verdict.OPEN);
  }

  /** Whether the values learnt contradict each other, and the column has no other type to go to. */
  public boolean isBeyondSettling() {
    return clues != null && clues.verdict() == ConventionClues.Verdict.MIXED && !mayBecomeText();
  }

  /**
   * Fixes the reading on what has been learnt. A new column with two readings becomes text.
   *
   * @return the doubt that remains, if the column cannot become text
   */
  public @Nullable Doubt settle() {
    if (clues == null || clues.verdict() == ConventionClues.Verdict.SETTLED) {
      doubt = null;
    } else if (presumed != null && presumesDecimalPoint()) {
      String rival = state.marks.contestedBy();
      doubt = rival != null ? presumed.besideCommaIn(rival) : presumed.amongSemicolons();
    }
    if (unproven != null) {
      textReason.unproven(type().kind(), lack, unproven);
      becomeText();
    } else if (doubt != null && mayBecomeText()) {
      textReason.twoReadings(doubt);
      becomeText();
    }
    // A column without values has no type to keep to yet.
    if (rung > 0) {
      state.evidence.close();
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

  private void climb(Cell cell, Fault fault) {
    boolean bound = hasValues || ladder.existing();
    // Widening must not accept a value that is unreadable or needs an option.
    boolean onlyText = ladder.existing() && (fault.isUnreadable() || !fault.outgrowsType());
    for (int next = rung + 1; next < ladder.rungs().size(); next++) {
      Kind kind = ladder.rungs().get(next).type().kind();
      if ((bound && !TypeLadder.includes(kind, type().kind()))
          || (onlyText && kind != Kind.TEXT)
          || (kind == Kind.DOUBLE && !cell.isNonFiniteLiteral())
          || (kind == Kind.JSON && cell.notation != Cell.Notation.NESTED)) {
        continue;
      }
      Converter candidate = converterOf(next);
      if (candidate.convert(cell, scratch, 0) == null) {
        if (kind == Kind.TEXT && unproven == null && (bound || fault != Fault.UNFORESEEN)) {
          textReason.misfit(type().kind(), fault);
        }
        moveTo(next, candidate);
        hasValues = true;
        return;
      }
    }
  }

  private @Nullable Fault lackOfEvidence() {
    return type().kind() == Kind.TEXT || type().kind() == Kind.JSON ? null : state.evidence.lack();
  }

  private void becomeText() {
    doubt = null;
    unproven = null;
    moveTo(ladder.rungs().size() - 1, converterOf(ladder.rungs().size() - 1));
  }

  private void moveTo(int next, Converter candidate) {
    rung = next;
    converter = candidate;
    clues = candidate.clues();
  }

  private boolean mayBecomeText() {
    TypeLadder.Rung last = ladder.rungs().get(ladder.rungs().size() - 1);
    return !ladder.existing() && last.type().kind() == Kind.TEXT;
  }

  private Converter converterOf(int index) {
    return ladder.rungs().get(index).converter(state);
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
    if (cell.notation == Cell.Notation.TYPED) {
      return nulls.length > 0 && state.rules.nulls().contains(cell.text());
    }
    if (!cell.isText()
        && cell.notation != Cell.Notation.LITERAL
        && cell.notation != Cell.Notation.FAULTY) {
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
    return cell.notation == Cell.Notation.BARE && cell.start == cell.end;
  }
}
