package dev.berth.access;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a token, as patterns of lease names. A {@code *} stands for any text on its own
 * side of the first dot: {@code *.orders} is not for a table named {@code old.orders}.
 */
public final class TableScope {
  private final List<String> tables;
  private final Supplier<String> defaultSchema;
  private volatile @Nullable Pattern compiled;

  /** The default schema is asked for late, since only the database knows it. */
  public TableScope(List<String> tables, Supplier<String> defaultSchema) {
    this.tables = tables;
    this.defaultSchema = defaultSchema;
  }

  public boolean contains(String leaseName) {
    Pattern known = compiled;
    if (known == null) {
      known =
          Pattern.compile(
              patterns().stream().map(TableScope::regex).collect(joining("|")), Pattern.DOTALL);
      compiled = known;
    }
    return known.matcher(leaseName).matches();
  }

  /** Each with its schema: a pattern without one is for the default schema. */
  public List<String> patterns() {
    return tables.stream()
        .map(
            glob ->
                glob.contains(".")
                    ? glob
                    : defaultSchema.get().toLowerCase(Locale.ROOT) + "." + glob)
        .toList();
  }

  @Override
  public String toString() {
    return tables.toString();
  }

  private static String regex(String glob) {
    String[] parts = glob.split("\\.", 2);
    return regex(parts[0], "[^.]*") + "\\." + regex(parts[1], ".*");
  }

  private static String regex(String glob, String anyText) {
    return Arrays.stream(glob.split("\\*", -1)).map(Pattern::quote).collect(joining(anyText));
  }
}
