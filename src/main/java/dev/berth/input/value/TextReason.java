package dev.berth.input.value;

import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a column that looks like another type is text, and which options would change that. It tries
 * the column's values on the other types, so that it names no option unless all of them agree.
 */
final class TextReason {
  /** With more values than this that no option helps, a column is plainly text. */
  private static final int FEW = 10;

  private static final int MOST_VALUES = 1000;
  private static final int MOST_REMEDIES = 4;

  private final TypeLadder ladder;
  private final ColumnState column;

  /** Trying other types uses a separate state, so that it cannot affect other columns. */
  private final ColumnState trial;

  private final Set<String> remedies = new LinkedHashSet<>();
  private final Row scratch = new Row(1);

  /** What ended the column's earlier type, if it had one. */
  private @Nullable Fault misfit;

  private @Nullable String reason;

  /** The narrowest kind that holds the values that are not odd. */
  private @Nullable Kind kind;

  private int seen;
  private int alike;
  private int odd;

  TextReason(TypeLadder ladder, ColumnState column) {
    this.ladder = ladder;
    this.column = column;
    this.trial = new ColumnState(column.rules, false);
  }

  /** The column was of this kind until the value that it will see next. */
  void misfit(Kind before, Fault fault) {
    if (reason == null) {
      kind = before;
      misfit = fault;
    }
  }

  /** Every value fits this kind, but none suggests it. */
  void unproven(Kind fitting, Fault lack, Doubt first) {
    misfit(fitting, lack);
    reason = first.value() + " on line " + first.line() + " " + lack.finding() + ".";
    remedies.add(lack.remedy());
  }

  void twoReadings(Doubt doubt) {
    misfit = Fault.UNFORESEEN;
    reason =
        doubt.value()
            + " on line "
            + doubt.line()
            + " leaves it with two readings. "
            + doubt.advice();
  }

  /** Takes into account a value of the column, which is text by now. */
  void see(Cell cell, long line) {
    if (odd > FEW || seen == MOST_VALUES || cell.isBlank() || cell.isNullMarker()) {
      return;
    }
    seen++;
    Fault fault = ladder.existing() ? null : tryOtherTypes(cell);
    if (reason == null) {
      Fault cause = fault != null ? fault : misfit;
      String finding = cause != null ? cause.finding() : "is unlike the values below it";
      reason = cell.shown() + " on line " + line + " " + finding + ".";
    }
  }

  void addNote(String name, List<String> notes) {
    if (reason == null || (misfit == null && (alike == 0 || odd > Math.min(FEW, alike)))) {
      return;
    }
    boolean bothMarks =
        remedies.contains(Fault.NEEDS_COMMA.remedy())
            && (column.marks.showsPoint() || trial.marks.showsPoint());
    String advice =
        kind == null
                || odd > 0
                || bothMarks
                || remedies.isEmpty()
                || remedies.size() > MOST_REMEDIES
            ? ""
            : " " + Remedies.sentence(List.copyOf(remedies), "and", name, kind);
    notes.add("Column " + name + " is text, because " + reason + advice);
  }

  /** Counts a value as alike or odd. Returns its fault if it is one that an option would remove. */
  private @Nullable Fault tryOtherTypes(Cell cell) {
    Fault nearest = Fault.NOT_NUMBER;
    Kind nearestKind = Kind.TEXT;
    for (TypeLadder.Rung rung : ladder.rungs()) {
      Kind tried = rung.type().kind();
      if (tried == Kind.TEXT
          || tried == Kind.JSON
          || tried == Kind.BIGINT
          || tried == Kind.DOUBLE) {
        continue;
      }
      Fault fault = rung.converter(trial).convert(cell, scratch, 0);
      if (fault == null) {
        // A column of M and F is not one of booleans with some odd values.
        if (tried != Kind.BOOLEAN || cell.size() != 1) {
          count(tried, "");
        }
        return null;
      }
      if (nearest.isUnreadable() && tried != Kind.BOOLEAN && isNear(fault)) {
        nearest = fault;
        nearestKind = tried;
      }
    }
    String remedy = Remedies.of(nearest, cell, column.rules);
    if (Remedies.isPlaceholder(nearest, cell)) {
      remedies.add(remedy);
      return null;
    }
    if (nearest == Fault.SPECIAL && !Double.isFinite(cell.nonFinite())) {
      // An infinity may be a number or a date.
      remedies.add(remedy);
      return nearest;
    }
    if (nearest.isUnreadable()) {
      Remedies.dateFormat(cell)
          .ifPresentOrElse(format -> count(Kind.TIMESTAMPTZ, format), () -> odd++);
      return null;
    }
    if (remedy.isEmpty()) {
      odd++;
      return null;
    }
    count(nearestKind, remedy);
    return nearest;
  }

  /** Whether the value is of the kind that was tried, and not of a wider one. */
  private static boolean isNear(Fault fault) {
    return !fault.isUnreadable() && fault != Fault.HAS_TIME && fault != Fault.HAS_OFFSET;
  }

  private void count(Kind fitting, String remedy) {
    if (kind == null || TypeLadder.includes(fitting, kind)) {
      kind = fitting;
    } else if (!TypeLadder.includes(kind, fitting)) {
      odd++;
      return;
    }
    alike++;
    if (!remedy.isEmpty()) {
      remedies.add(remedy);
    }
  }
}
