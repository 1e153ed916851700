package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.value.Cell;
import dev.berth.table.NewColumns;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names that Berth gives to headings, and the matching of headings to existing names. */
final class Names {
  static final int NO_MATCH = -1;

  private static final int MOST_LISTED = 20;

  private Names() {}

  /** A distinct name for each heading, none of them among those taken. */
  static List<String> give(List<String> headings, Set<String> taken, NewColumns database) {
    String[] names = new String[headings.size()];
    Set<String> used = new HashSet<>(taken);
    // Headings that are names already go first, or the same file would match differently later.
    for (boolean exactOnly : new boolean[] {true, false}) {
      for (int i = 0; i < names.length; i++) {
        if (names[i] != null) {
          continue;
        }
        String plain = plain(headings.get(i));
        String base = plain.isEmpty() ? "column_" + (i + 1) : plain;
        String name = cut(base, database.maxNameBytes());
        for (int n = 2; used.contains(name) || database.reserves(name); n++) {
          name = cut(base, database.maxNameBytes() - ("_" + n).length()) + "_" + n;
        }
        if (!exactOnly || name.equals(headings.get(i))) {
          names[i] = name;
          used.add(name);
        }
      }
    }
    return List.of(names);
  }

  /**
   * For each heading, the index of its column or {@link #NO_MATCH}: by the exact name, then by the
   * name that Berth would give it, then by letters and digits alone if that leaves one.
   */
  static int[] match(List<String> headings, List<String> columns, NewColumns database) {
    int[] matches = new int[headings.size()];
    Arrays.fill(matches, NO_MATCH);
    if (pair(headings, columns, matches, false)
        || pair(give(headings, Set.of(), database), columns, matches, false)) {
      return matches;
    }
    pair(
        headings.stream().map(Names::loose).toList(),
        columns.stream().map(Names::loose).toList(),
        matches,
        true);
    return matches;
  }

  /** The index of the name that an option means, or {@link #NO_MATCH}. */
  static int find(String wanted, List<String> names, NewColumns database) {
    return match(List.of(wanted), names, database)[0];
  }

  /** Names for a message, as many as it has room for. */
  static String listed(List<String> names) {
    String first =
        names.stream().limit(MOST_LISTED).map(Cell::show).collect(Collectors.joining(", "));
    return names.size() > MOST_LISTED ? first + " and more" : first;
  }

  /** Pairs the equal names that are still free, and tells whether every heading now has one. */
  private static boolean pair(
      List<String> headings, List<String> columns, int[] matches, boolean onlyIfUnique) {
    boolean[] taken = new boolean[columns.size()];
    for (int match : matches) {
      if (match != NO_MATCH) {
        taken[match] = true;
      }
    }
    Map<String, Integer> free = new HashMap<>();
    for (int i = 0; i < taken.length; i++) {
      if (!taken[i] && !columns.get(i).isEmpty()) {
        free.merge(columns.get(i), i, (first, second) -> onlyIfUnique ? NO_MATCH : first);
      }
    }
    boolean complete = true;
    for (int i = 0; i < matches.length; i++) {
      if (matches[i] == NO_MATCH) {
        Integer match = free.remove(headings.get(i));
        boolean contested = onlyIfUnique && Collections.frequency(headings, headings.get(i)) > 1;
        matches[i] = match == null || contested ? NO_MATCH : match;
        complete &= matches[i] != NO_MATCH;
      }
    }
    return complete;
  }

  private static String plain(String heading) {
    String lower = Normalizer.normalize(heading, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    StringBuilder name = new StringBuilder(lower.length());
    boolean gap = false;
    for (int i = 0; i < lower.length(); i += Character.charCount(lower.codePointAt(i))) {
      int c = lower.codePointAt(i);
      boolean kept = c == '_' || Character.isLetterOrDigit(c) || (isMark(c) && !gap && i > 0);
      if (kept) {
        if (gap && c != '_' && !name.isEmpty() && name.charAt(name.length() - 1) != '_') {
          name.append('_');
        }
        name.appendCodePoint(c);
      }
      gap = !kept;
    }
    return name.toString();
  }

  private static String loose(String name) {
    return plain(name).replace("_", "");
  }

  /** Vowel signs and accents are part of a word in many scripts. */
  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private static String cut(String name, int maxBytes) {
    if (3 * name.length() <= maxBytes) {
      return name;
    }
    CharBuffer chars = CharBuffer.wrap(name);
    UTF_8.newEncoder().encode(chars, ByteBuffer.allocate(maxBytes), true);
    return name.substring(0, chars.position());
  }
}
