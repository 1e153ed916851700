package dev.berth.database;

import static java.util.stream.Collectors.joining;

import dev.berth.table.TableName;
import java.util.List;

/** The only way in which a user's name reaches SQL. */
public record Quoting(String mark) {
  public static final Quoting STANDARD = new Quoting("\"");

  public String of(String identifier) {
    return mark + identifier.replace(mark, mark + mark) + mark;
  }

  public String of(TableName table) {
    return of(table.schema()) + "." + of(table.name());
  }

  /** The names, separated by commas. */
  public String list(List<String> identifiers) {
    return each(identifiers, "%s", ", ");
  }

  /** A pattern such as {@code t.%1$s = s.%1$s}, filled with each name and joined. */
  public String each(List<String> identifiers, String pattern, String separator) {
    return identifiers.stream()
        .map(name -> pattern.formatted(of(name)))
        .collect(joining(separator));
  }
}
