package dev.berth.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What Berth remembers about a column that it made. It is kept in the column's comment, so it
 * follows the column through renames and restores, and goes when the column is dropped.
 *
 * @param inferred whether its type was chosen from a file's values
 * @param headingHash identifies the heading where the column's name does not; otherwise empty
 */
public record Origin(boolean inferred, String headingHash) {
  public static final Origin UNKNOWN = new Origin(false, "");

  /** The word of a comment that says {@link #inferred}. */
  public static final String INFERRED = "berth:inferred";

  private static final String HEADING = "berth:heading=";
  private static final Pattern HEADING_HASH = Pattern.compile(HEADING + "([0-9a-f]+)");

  public static Origin fromComment(String comment) {
    Matcher heading = HEADING_HASH.matcher(comment);
    return new Origin(comment.contains(INFERRED), heading.find() ? heading.group(1) : "");
  }

  /** The same, once a user has declared the column's type. */
  public Origin declared() {
    return new Origin(false, headingHash);
  }

  /** Plain ASCII without quotes, and empty if there is nothing to remember. */
  public String toComment() {
    return ((inferred ? INFERRED : "") + (headingHash.isEmpty() ? "" : " " + HEADING + headingHash))
        .strip();
  }
}
