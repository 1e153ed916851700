package dev.berth.input.csv;

import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** What a file's backslashes show of whether it is a database's dump, sent as plain text. */
final class Backslashes {
  private static final Pattern DRIVE = Pattern.compile("\\b[A-Za-z]:\\\\(?!\\\\)");
  private static final Pattern NO_TEXT = Pattern.compile("(?s)|t|f|true|false|.*\\d.*");

  private final boolean headerless;
  private final boolean isNullSaid;
  private final BitSet texts = new BitSet();
  private final BitSet nulls = new BitSet();
  private boolean ruledOut;
  private String firstEscape = "";
  private long escapeLine;
  private long nullLine;

  Backslashes(boolean headerless, boolean isNullSaid) {
    this.headerless = headerless;
    this.isNullSaid = isNullSaid;
  }

  /** Whether the file has a backslash that no database writes. */
  boolean isRuledOut() {
    return ruledOut;
  }

  void see(long line, List<String> cells) {
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      if (cell.equals("\\N")) {
        nulls.set(i);
        nullLine = nullLine == 0 ? line : nullLine;
      } else if (cell.contains("\\")) {
        seeEscapes(line, cell);
      } else if (!texts.get(i) && !NO_TEXT.matcher(cell).matches()) {
        texts.set(i);
      }
    }
  }

  /** Refuses the file if it is a dump, and would be stored otherwise than it was exported. */
  void check() {
    if (ruledOut) {
      return;
    }
    if (escapeLine > 0 && (headerless || nullLine > 0)) {
      throw refusal(escapeLine, firstEscape, "");
    }
    if (headerless && !isNullSaid && nulls.intersects(texts)) {
      throw refusal(nullLine, "\\N", " or null=\\N");
    }
  }

  void addNote(List<String> notes) {
    if (!ruledOut && escapeLine > 0) {
      notes.add(
          "Kept the backslashes of %s on line %s. If they are escapes, set format=pgtext and header=true."
              .formatted(Cell.show(firstEscape), escapeLine));
    }
  }

  private void seeEscapes(long line, String cell) {
    ruledOut |= DRIVE.matcher(cell).find();
    for (int at = cell.indexOf('\\'); at >= 0; at = cell.indexOf('\\', at + 2)) {
      // MySQL leaves a tab or a line break as it is, after a backslash.
      char next = at + 1 < cell.length() ? cell.charAt(at + 1) : '\\';
      ruledOut |= "\\tnrbfv0".indexOf(next) < 0 && !cell.equals("\\.");
      if (escapeLine == 0 && "\\tnr".indexOf(next) >= 0) {
        firstEscape = cell;
        escapeLine = line;
      }
    }
  }

  private Refusal refusal(long line, String cell, String orElse) {
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        line,
        "has %s, as the text that PostgreSQL and MySQL export does. Set format=pgtext%s%s, or escape=none to keep backslashes as they are."
            .formatted(Cell.show(cell), headerless ? "" : " and header=true", orElse));
  }
}
