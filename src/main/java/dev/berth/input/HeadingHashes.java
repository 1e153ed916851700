package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.table.NewColumns;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * Hashes that tell a file's headings apart where their names do not: a name may be cut to the
 * database's length, or numbered after a clash. A column remembers its heading's hash.
 */
final class HeadingHashes {
  private final List<String> headings;
  private final List<String> exact;
  private final List<String> tolerant;
  private final boolean[] hasRival;

  HeadingHashes(List<String> headings, NewColumns database) {
    this.headings = headings;
    List<String> composed =
        headings.stream().map(each -> Normalizer.normalize(each, Normalizer.Form.NFC)).toList();
    List<String> folded = composed.stream().map(each -> fold(each, database)).toList();
    exact = hashes(composed);
    tolerant = hashes(folded);
    boolean[] foldedAlike = rivals(composed, folded);
    for (int i = 0; i < foldedAlike.length; i++) {
      if (foldedAlike[i]) {
        tolerant.set(i, exact.get(i));
      }
    }
    hasRival = rivals(composed, composed.stream().map(Names::loose).toList());
  }

  /** For each heading, whether another one has the same form, and is not spelled the same. */
  static boolean[] rivals(List<String> headings, List<String> forms) {
    Map<String, Set<String>> spellings = new HashMap<>();
    for (int i = 0; i < forms.size(); i++) {
      spellings.computeIfAbsent(forms.get(i), form -> new HashSet<>()).add(headings.get(i));
    }
    boolean[] rivals = new boolean[forms.size()];
    for (int i = 0; i < rivals.length; i++) {
      rivals[i] = spellings.getOrDefault(forms.get(i), Set.of()).size() > 1;
    }
    return rivals;
  }

  /** Hashes of the headings as they are spelled. */
  List<String> exact() {
    return exact;
  }

  /** Hashes that ignore case and spacing, unless two headings differ in nothing else. */
  List<String> tolerant() {
    return tolerant;
  }

  /** What a new column must remember of its heading: nothing, where its name says it all. */
  String toRemember(int field, String name) {
    String heading = headings.get(field);
    boolean evident =
        heading.isBlank()
            || name.equals(heading)
            || (name.equals(Names.plain(heading)) && !hasRival[field]);
    return evident ? "" : tolerant.get(field);
  }

  /** Long headings differ in their words, and short ones that clash in their punctuation. */
  private static String fold(String heading, NewColumns database) {
    String plain = Names.plain(heading);
    return Names.cut(plain, database.maxNameBytes()).equals(plain)
        ? heading.toLowerCase(Locale.ROOT).replaceAll("(?U)\\s", "")
        : Names.loose(heading);
  }

  /** Equal headings are told apart by their order. Tables store these hashes: never change them. */
  private static List<String> hashes(List<String> texts) {
    Map<String, Integer> seen = new HashMap<>();
    List<String> hashes = new ArrayList<>();
    for (String text : texts) {
      CRC32C hash = new CRC32C();
      hash.update((seen.merge(text, 1, Integer::sum) + ":" + text).getBytes(UTF_8));
      hashes.add(HexFormat.of().toHexDigits((int) hash.getValue()));
    }
    return hashes;
  }
}
