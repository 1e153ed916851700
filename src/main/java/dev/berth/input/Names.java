package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.value.Cell;
import dev.berth.table.NewColumns;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names that Berth gives to headings. */
final class Names {
  private static final int MOST_LISTED = 20;

  /** Where a word starts inside camelCase. Units such as kWh and plurals such as IDs stay whole. */
  private static final Pattern WORD_START =
      Pattern.compile(
          """
          (?<=[\\p{L}\\d]\\p{Ll}) (?=\\p{Lu})      # orderID
          | (?<=\\p{L}) (?=\\p{Lu}\\p{Ll}{2})      # xAxis, HTTPStatus
          | (?<=\\p{Lu}{2}) (?=\\p{Lu}[\\p{Ll}&&[^s]])  # SKUNo
          | (?<=\\d) (?=\\p{Lu}\\p{Ll})            # q1Sales
          """,
          Pattern.COMMENTS);

  private Names() {}

  /** A distinct name for each heading, none of them among those taken. */
  static List<String> give(List<String> headings, Set<String> taken, NewColumns database) {
    String[] names = new String[headings.size()];
    List<String> plain = headings.stream().map(Names::plain).toList();
    Set<String> used = new HashSet<>(taken);
    // Headings that are names already go first, or the same file would match differently later.
    for (boolean exactOnly : new boolean[] {true, false}) {
      for (int i = 0; i < names.length; i++) {
        if (names[i] != null) {
          continue;
        }
        String base = plain.get(i).isEmpty() ? "column_" + (i + 1) : plain.get(i);
        String name = cut(base, database.maxNameBytes());
        for (int n = 2; used.contains(name) || database.reserves(name); n++) {
          name = numbered(base, n, database.maxNameBytes());
        }
        if (!exactOnly || name.equals(headings.get(i))) {
          names[i] = name;
          used.add(name);
        }
      }
    }
    return List.of(names);
  }

  /** Names for a message, as many as it has room for. */
  static String listed(List<String> names) {
    String first =
        names.stream().limit(MOST_LISTED).map(Cell::show).collect(Collectors.joining(", "));
    return names.size() > MOST_LISTED ? first + " and more" : first;
  }

  /** A heading in lower case, with an underscore between its words. */
  static String plain(String heading) {
    String composed = Normalizer.normalize(heading, Normalizer.Form.NFC);
    String lower = WORD_START.matcher(composed).replaceAll(" ").toLowerCase(Locale.ROOT);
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

  /** A heading in which {@link #plain} finds no words to split. */
  static String withoutCamelCase(String heading) {
    String lower = heading.toLowerCase(Locale.ROOT);
    // The space keeps it from being taken for a heading that is already a valid name.
    return lower.equals(heading) ? heading : lower + " ";
  }

  /** Only the letters and digits, in lower case. */
  static String loose(String name) {
    return plain(name).replace("_", "");
  }

  /** The name of the nth heading that clashes on a base. */
  static String numbered(String base, int n, int maxBytes) {
    return cut(base, maxBytes - ("_" + n).length()) + "_" + n;
  }

  static String cut(String name, int maxBytes) {
    if (3 * name.length() <= maxBytes) {
      return name;
    }
    CharBuffer chars = CharBuffer.wrap(name);
    UTF_8.newEncoder().encode(chars, ByteBuffer.allocate(maxBytes), true);
    return name.substring(0, chars.position());
  }

  /** Vowel signs and accents are part of a word in many scripts. */
  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }
}
