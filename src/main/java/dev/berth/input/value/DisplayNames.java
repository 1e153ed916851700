package dev.berth.input.value;

import java.util.List;
import java.util.stream.Collectors;

/** Names from a file, such as those of its sheets, fit for a message. */
public final class DisplayNames {
  private static final int NAMES = 12;
  private static final int CHARACTERS = 100;

  private DisplayNames() {}

  /** The first names in quotes, and how many more there are. */
  public static String of(List<String> names) {
    return names.stream()
            .limit(NAMES)
            .map(name -> "'" + plain(name) + "'")
            .collect(Collectors.joining(", "))
        + (names.size() > NAMES ? " and " + (names.size() - NAMES) + " more" : "");
  }

  /** A name on one line. A long one keeps its end, which tells the files of one folder apart. */
  public static String plain(String name) {
    int excess = name.codePointCount(0, name.length()) - CHARACTERS;
    String end = excess > 0 ? "…" + name.substring(name.offsetByCodePoints(0, excess)) : name;
    return end.replaceAll("[\\p{Cc}\\p{Cs}]", "\uFFFD");
  }
}
