package dev.berth.wire;

import java.util.List;
import java.util.Locale;

/** The query options of a load. The server's checks, the CLI's flags and OpenAPI come from here. */
public enum LoadOption {
  MODE(Form.ONE, "append|replace|upsert|delete", "What to do with the rows. Default: append."),
  KEY(Form.MANY, "COLUMNS", "Key columns. Default: the primary key. A new table gets this key."),
  CREATE(Form.SWITCH, "", "Create a missing table. Default: true."),
  LOCK_WAIT(Form.ONE, "SECONDS", "How long to queue for a busy table."),
  FILE_NAME(Form.ONE, "NAME", "The name to keep in the load's record."),
  DRY_RUN(Form.SWITCH, "", "Read and check everything, and commit nothing."),
  FORMAT(
      Form.ONE, "csv|tsv|pgtext|ndjson|json|parquet|xlsx", "The format. Default: from the file."),
  ENCODING(Form.ONE, "CHARSET", "The text encoding. Default: UTF-8, or the byte order mark's."),
  DELIMITER(Form.ONE, "TEXT", "The CSV separator, or 'tab'. Default: the one that fits."),
  QUOTE(Form.ONE, "CHARACTER", "The CSV quote, or 'none'. Default: the double quote."),
  ESCAPE(Form.ONE, "CHARACTER", "What escapes a quote in CSV. Default: a second quote."),
  SKIP_ROWS(Form.ONE, "COUNT", "Lines to skip above the header."),
  HEADER(Form.SWITCH, "", "Whether the first row names the columns."),
  COLUMNS(Form.MANY, "NAMES", "Names for the file's columns, in their order."),
  ALLOW_EMPTY(Form.SWITCH, "", "Accept a file that has no good rows."),
  EXPECT_ROWS(Form.ONE, "COUNT", "Fail unless the file holds this many rows."),
  MAX_REJECTS(Form.ONE, "COUNT", "Set aside up to this many bad rows. Default: 0."),
  RENAME(Form.MANY, "FROM:TO", "Load a column of the file into a column of another name."),
  MISSING_COLUMNS(
      Form.ONE,
      "refuse|allow",
      "Whether the file may lack a column that has no default. Default: allow, except in replace."),
  NEW_COLUMNS(Form.ONE, "refuse|add|ignore", "What to do with columns that the table lacks."),
  TYPES(
      Form.MANY,
      "COLUMN:TYPE",
      "Types for new columns, which existing ones must have; * stands for every column."),
  WIDEN(
      Form.ONE,
      "true|false|text",
      "Widen a column that the file has outgrown: within its kind of type, or also to text."),
  NULL(Form.MANY, "TEXT", "Text that stands for null."),
  TRIM(Form.SWITCH, "", "Strip the spaces around text."),
  DECIMAL(Form.ONE, "point|comma", "The decimal mark."),
  DATE_ORDER(Form.ONE, "dmy|mdy", "How to read a date such as 03/04/2027."),
  DATE_FORMAT(Form.MANY, "COLUMN:PATTERN", "A java.time pattern for a column's dates."),
  TIMEZONE(Form.ONE, "ZONE", "The zone of times that carry no offset. Default: UTC."),
  ROUND(Form.MANY, "true|COLUMNS", "Round values that have more digits than their column."),
  CASCADE(Form.SWITCH, "", "Let foreign keys and inheritance carry the load into other tables."),
  SKIP_FOOTER(Form.ONE, "COUNT", "Rows to skip at the end. 0 keeps a last row named as a total."),
  HEADER_ROWS(Form.ONE, "COUNT", "How many rows the header takes. Their cells are joined."),
  COMMENT(Form.ONE, "TEXT", "Skip the lines that start with this, such as #."),
  SHORT_ROWS(Form.ONE, "refuse|pad", "What to do with a row that has too few fields."),
  PERCENT(Form.ONE, "number|fraction", "Whether 12.5% is 12.5 or 0.125."),
  FIRST_YEAR(Form.ONE, "YEAR", "The first year that two digits can mean. Default: 1950."),
  RECORDS(Form.ONE, "POINTER", "Where in a JSON document the list of rows is, such as /data."),
  FLATTEN(Form.SWITCH, "", "Make columns of the keys of nested JSON objects."),
  SHEET(Form.ONE, "NAME", "A workbook's sheet, by name or number. Default: the only one."),
  MEMBER(Form.ONE, "NAME", "The file to load from a zip archive. Default: the only one.");

  /** How an option is given. */
  public enum Form {
    /** Once, as {@code true} or {@code false}. */
    SWITCH,
    /** Once, with a value. */
    ONE,
    /** Any number of times. */
    MANY
  }

  private final Form form;
  private final String label;
  private final String description;

  LoadOption(Form form, String label, String description) {
    this.form = form;
    this.label = label;
    this.description = description;
  }

  public Form form() {
    return form;
  }

  /** Whether the option may be given without a value, which then is {@code true}. */
  public boolean standsAlone() {
    return form == Form.SWITCH || label.startsWith("true|");
  }

  /** What stands for the value in help text. */
  public String label() {
    return label;
  }

  /** The only values that the option takes; empty where it takes others. */
  public List<String> choices() {
    if (form == Form.SWITCH) {
      return List.of("true", "false");
    }
    return form == Form.ONE && label.contains("|") ? List.of(label.split("\\|")) : List.of();
  }

  /** Whether the value is a whole number, zero or more. */
  public boolean isCount() {
    return label.equals("COUNT") || label.equals("SECONDS");
  }

  public String description() {
    return description;
  }

  /** The query parameter's name. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
