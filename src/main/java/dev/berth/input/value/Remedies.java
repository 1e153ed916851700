package dev.berth.input.value;

import dev.berth.table.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the option under which a value would be read, for refusals and for notes. */
public final class Remedies {
  private static final int LONGEST = 100;

  /** What files write for a missing value, beyond the markers that Berth knows. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)[-–—?.*_/#x]{1,8}|0000-00-00( 00:00:00)?|00[./]00[./]0000|n[./]?[ad]\\.?|#[a-z/0]+[!?]"
              + "|\\p{Sc} {0,20}-|- {0,20}\\p{Sc}|[+-]?inf(inity)?"
              + "|[(<]?(none|nil|nan|nat|null|na|unknown|missing|undefined|empty|blank|tb[ad])[)>]?");

  private Remedies() {}

  /** Whether a value that no type reads probably stands for none. */
  public static boolean isPlaceholder(Fault fault, Cell cell) {
    if (fault == Fault.ERROR_CELL || (fault == Fault.NO_SUCH_DAY && text(cell).endsWith("-00"))) {
      return true;
    }
    return (fault.isUnreadable() || (fault == Fault.SPECIAL && Double.isNaN(cell.nonFinite())))
        && PLACEHOLDER.matcher(text(cell)).matches();
  }

  /** What helps with this value in particular, as a clause; empty if nothing does. */
  public static String of(Fault fault, Cell cell, ValueRules rules) {
    String text = text(cell);
    if (isPlaceholder(fault, cell)) {
      return "set null=" + text + " if that stands for no value";
    }
    if (fault == Fault.OTHER_ORDER) {
      return fault.remedy()
          + ", date_order="
          + (Boolean.TRUE.equals(rules.dayFirst()) ? "mdy" : "dmy");
    }
    if (fault.isUnreadable() && text.chars().noneMatch(Character::isDigit)) {
      return "";
    }
    boolean ofDate =
        fault == Fault.NOT_DATE || fault == Fault.NOT_EPOCH || fault == Fault.NOT_PATTERN;
    return ofDate ? dateFormat(cell).orElse(fault.remedy()) : fault.remedy();
  }

  /** The clause that names a date format which reads the value, if Berth knows one. */
  static Optional<String> dateFormat(Cell cell) {
    return DateFormats.reading(text(cell)).map(format -> "set date_format=column:" + format);
  }

  /** Joins clauses into a sentence about one column, whose values are of this kind. */
  public static String sentence(
      List<String> clauses, String conjunction, String column, Kind kind) {
    String text =
        String.join(", " + conjunction + " ", clauses)
            .replace("=column:type", "=column:" + kind)
            .replace("=column:", "=" + column + ":");
    return Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
  }

  private static String text(Cell cell) {
    return cell.text(LONGEST).strip();
  }
}
