package dev.berth.cli;

import dev.berth.wire.Lease;
import dev.berth.wire.Problem;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The phrases that several commands share. */
final class Wording {
  private static final String[] UNITS = {"kB", "MB", "GB", "TB"};

  private Wording() {}

  static String of(Problem problem) {
    String detail = Objects.requireNonNullElse(problem.detail(), "The server gave no reason.");
    return placed(problem.line(), problem.column(), detail) + " [" + problem.code() + "]";
  }

  /** The text after its line and column, unless it names them itself. */
  static String placed(@Nullable Long line, @Nullable String column, String text) {
    StringJoiner place = new StringJoiner(", ");
    if (line != null) {
      place.add("line " + line);
    }
    if (column != null) {
      place.add("column " + column);
    }
    Pattern said = Pattern.compile("(?i)" + Pattern.quote(place.toString()) + "(?!\\w)");
    return place.length() == 0 || said.matcher(text).find() ? text : place + ": " + text;
  }

  static String rows(long count) {
    return count(count, "row");
  }

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int unit = Math.min((int) Math.log10((double) bytes) / 3, UNITS.length);
    return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), UNITS[unit - 1]);
  }

  static String progress(long done, long total) {
    return 100 * done / Math.max(1, total) + "% of " + size(total);
  }

  static String countdown(String reason, long seconds) {
    return reason + ", " + seconds + " s left";
  }

  static String waitingFor(String table, Lease holder) {
    return "Waiting for the table " + table + ", held by " + holder.owner();
  }

  /** An ISO 8601 instant, to the second. */
  static String time(@Nullable String instant) {
    return instant == null ? "" : instant.replaceFirst("\\.[0-9]+", "");
  }
}
