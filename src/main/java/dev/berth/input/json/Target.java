package dev.berth.input.json;

import java.util.List;

/** What the destination can tell about a JSON file's keys. */
public interface Target {

  boolean exists();

  /** Whether the load may go on with headings that name no column. */
  boolean toleratesSurplus();

  /** How many of these headings name a column of the table. */
  int matches(List<String> headings);

  /** Whether a heading's column is {@code json}, or is asked to be. */
  boolean takesJson(String heading);

  /**
   * Whether a heading has no column, while the table has some that look flattened from it and that
   * none of the file's headings names.
   */
  boolean isFlattened(String heading, List<String> headings);
}
