package dev.berth.input.xlsx;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Fault;
import dev.berth.input.xlsx.Style.Meaning;
import dev.berth.table.Kind;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** Gives each cell of a row the value that its type and its format call for. */
final class CellValues {
  /** What a row takes on its way to the database, for each of its bytes. */
  private static final int GROWTH = 6;

  private final Workbook workbook;
  private final SharedStrings strings;
  private final boolean percentAsShown;

  private byte[] buffer = new byte[4096];
  private int used;
  private long rowBytes;
  private long totalBytes;
  private long line;
  private boolean zeroIsNoResult;

  CellValues(Workbook workbook, SharedStrings strings, boolean percentAsShown) {
    this.workbook = workbook;
    this.strings = strings;
    this.percentAsShown = percentAsShown;
    zeroIsNoResult = workbook.uncalculated;
  }

  /** Lets go of the last row's values. */
  void startRow(long number) {
    // Every cell may name the same long string, so a small sheet can hold a great deal.
    totalBytes += rowBytes;
    workbook.bounds.checkFile(totalBytes);
    line = number;
    used = 0;
    rowBytes = 0;
  }

  void fill(Cell cell, CellTag tag) {
    Chars value = tag.value;
    if (tag.hasFormula && lacksResult(tag)) {
      value.set("=" + tag.formula);
      setFaulty(cell, value, Fault.NO_RESULT);
    } else if (value.length() == 0) {
      cell.setNull();
    } else {
      switch (tag.type) {
        case NUMBER -> setNumber(cell, value, styleOf(tag));
        case SHARED_STRING -> setShared(cell, value.toIndex());
        case STRING -> {
          value.unescape();
          set(cell, Cell.Notation.TEXT, value);
        }
        case BOOLEAN -> setBoolean(cell, value);
        case ERROR -> setFaulty(cell, value, Fault.ERROR_CELL);
        case ISO_DATE -> {
          if (!workbook.dates.setIso(cell, value.toString().strip(), styleOf(tag).meaning())) {
            set(cell, Cell.Notation.TEXT, value);
          }
        }
      }
    }
  }

  private boolean lacksResult(CellTag tag) {
    Chars value = tag.value;
    if (value.length() == 0) {
      return !(tag.hasValue && tag.type == CellTag.Type.STRING);
    }
    // A result other than 0 shows that the writer was given the formulas' results.
    zeroIsNoResult &=
        tag.type == CellTag.Type.NUMBER && value.length() == 1 && value.array()[0] == '0';
    return zeroIsNoResult;
  }

  private Style styleOf(CellTag tag) {
    return tag.style < workbook.styles.size() ? workbook.styles.get(tag.style) : Style.GENERAL;
  }

  private void setNumber(Cell cell, Chars value, Style style) {
    switch (style.meaning()) {
      case NUMBER, PERCENT, CODE -> {
        boolean shifted = percentAsShown && style.meaning() == Meaning.PERCENT;
        if (!(shifted ? Numbers.respellAsPercent(value) : Numbers.respell(value))) {
          setFaulty(cell, value, Fault.ERROR_CELL);
        } else if (style.meaning() == Meaning.CODE && Numbers.pad(value, style.mask())) {
          set(cell, Cell.Notation.TEXT, value);
        } else {
          set(cell, Cell.Notation.LITERAL, value);
        }
      }
      case DATE, TIME, DATE_AND_TIME, DURATION -> {
        double days = toDouble(value);
        if (!workbook.dates.setSerial(cell, days, style.meaning())) {
          if (days == 0) {
            // A formula's copy of an empty cell. The option null can name it apart from other
            // zeros.
            value.set("1900-01-00");
          }
          setFaulty(cell, value, Fault.NO_SUCH_DAY);
        }
      }
    }
  }

  private static double toDouble(Chars value) {
    try {
      return NumberInput.parseDouble(value.array(), 0, value.length(), true);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  private void setBoolean(Cell cell, Chars value) {
    String word = value.toString().strip();
    if (word.equals("1") || word.equalsIgnoreCase("true")) {
      cell.setTyped(Kind.BOOLEAN).setLong(0, 1);
    } else if (word.equals("0") || word.equalsIgnoreCase("false")) {
      cell.setTyped(Kind.BOOLEAN).setLong(0, 0);
    } else {
      setFaulty(cell, value, Fault.ERROR_CELL);
    }
  }

  private void setShared(Cell cell, int index) {
    int length = strings.find(index);
    if (length == 0) {
      cell.setNull();
      return;
    }
    makeRoom(length);
    strings.copyTo(buffer, used);
    take(cell, Cell.Notation.TEXT, used + length);
  }

  private void setFaulty(Cell cell, Chars shown, Fault fault) {
    set(cell, Cell.Notation.TEXT, shown);
    cell.setFault(fault);
  }

  private void set(Cell cell, Cell.Notation notation, Chars value) {
    makeRoom(Chars.MOST_BYTES * value.length());
    take(cell, notation, value.encode(buffer, used));
  }

  private void take(Cell cell, Cell.Notation notation, int end) {
    cell.set(notation, buffer, used, end);
    rowBytes += end - used;
    used = end;
    if (rowBytes > workbook.bounds.rowBytes()) {
      throw Refusal.ofRow(
          Code.TOO_LARGE,
          line,
          "holds more than the limit of " + workbook.bounds.rowBytes() + " bytes. Shorten it.");
    }
  }

  /** The row's earlier cells keep the array that they refer to. */
  private void makeRoom(int length) {
    if (length > buffer.length - used) {
      strings.claim.cover(GROWTH * (rowBytes + length));
      buffer =
          new byte
              [(int) Math.min(Integer.MAX_VALUE - 8, rowBytes + 2L * length + buffer.length / 2)];
      used = 0;
    }
  }
}
