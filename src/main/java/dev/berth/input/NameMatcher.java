package dev.berth.input;

import dev.berth.table.Column;
import dev.berth.table.NewColumns;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Pairs headings with columns: by the exact name, by the heading that a column remembers, by the
 * name that Berth would give, and last by letters and digits alone if that leaves one column.
 */
final class NameMatcher {
  static final int NO_MATCH = -1;

  private final List<String> headings;
  private final List<String> columns;
  private final List<String> remembered;
  private final NewColumns database;
  private final int[] matches;
  private final boolean[] guessed;
  private final boolean[] taken;

  private NameMatcher(
      List<String> headings, List<String> columns, List<String> remembered, NewColumns database) {
    this.headings = headings;
    this.columns = columns;
    this.remembered = remembered;
    this.database = database;
    matches = new int[headings.size()];
    Arrays.fill(matches, NO_MATCH);
    guessed = new boolean[headings.size()];
    taken = new boolean[columns.size()];
    match();
  }

  static NameMatcher of(List<String> headings, List<Column> columns, NewColumns database) {
    return new NameMatcher(
        headings,
        columns.stream().map(Column::name).toList(),
        columns.stream().map(column -> column.origin().headingHash()).toList(),
        database);
  }

  /** The index of the name that an option means, or {@link #NO_MATCH}. */
  static int find(String wanted, List<String> names, NewColumns database) {
    List<String> nothing = Collections.nCopies(names.size(), "");
    return new NameMatcher(List.of(wanted), names, nothing, database).columnOf(0);
  }

  /** The index of a heading's column, or {@link #NO_MATCH}. */
  int columnOf(int field) {
    return matches[field];
  }

  /** Whether the heading's column might as well have been made for another heading. */
  boolean isGuess(int field) {
    return guessed[field];
  }

  private void match() {
    pair(headings, columns::get);
    if (!isComplete() && remembered.stream().anyMatch(hash -> !hash.isEmpty())) {
      HeadingHashes hashes = new HeadingHashes(headings, database);
      pairIfUnique(hashes.exact(), remembered::get);
      pairIfUnique(hashes.tolerant(), remembered::get);
      pairIfUnique(lowerCase(headings), i -> remembered.get(i).isEmpty() ? "" : columns.get(i));
    }
    // shipAddress fills shipaddress before ship_address, which may be there for "Ship Address".
    pairByGivenName(true);
    pairByGivenName(false);
    if (!isComplete()) {
      pairIfUnique(
          headings.stream().map(Names::loose).toList(), i -> Names.loose(nameIfUnremembered(i)));
    }
  }

  private void pairByGivenName(boolean joined) {
    if (isComplete()) {
      return;
    }
    List<String> spelled =
        IntStream.range(0, matches.length).mapToObj(i -> spelling(i, joined)).toList();
    List<String> bases =
        IntStream.range(0, matches.length)
            .mapToObj(i -> matches[i] == NO_MATCH ? Names.plain(spelled.get(i)) : "")
            .toList();
    int most = database.maxNameBytes();
    boolean[] rivals =
        HeadingHashes.rivals(headings, bases.stream().map(base -> Names.cut(base, most)).toList());
    List<String> free =
        IntStream.range(0, taken.length)
            .mapToObj(i -> taken[i] ? "" : nameIfUnremembered(i))
            .toList();
    pair(Names.give(spelled, Set.of(), database), free::get);
    for (int i = 0; i < matches.length; i++) {
      String base = bases.get(i);
      if (!base.isEmpty() && matches[i] != NO_MATCH) {
        boolean isCut = !Names.cut(base, most).equals(base);
        guessed[i] = rivals[i] || (isCut && free.contains(Names.numbered(base, 2, most)));
      }
    }
  }

  /** A heading that its column remembers stands for that column, and leaves other names free. */
  private String spelling(int field, boolean joined) {
    if (matches[field] != NO_MATCH && !remembered.get(matches[field]).isEmpty()) {
      return columns.get(matches[field]);
    }
    return joined ? Names.withoutCamelCase(headings.get(field)) : headings.get(field);
  }

  /** A column that remembers its heading takes no other that merely gets the same name. */
  private String nameIfUnremembered(int column) {
    return remembered.get(column).isEmpty() ? columns.get(column) : "";
  }

  private void pair(List<String> forms, IntFunction<String> columnForms) {
    pair(forms, columnForms, false);
  }

  private void pairIfUnique(List<String> forms, IntFunction<String> columnForms) {
    pair(forms, columnForms, true);
  }

  /** Pairs the headings and columns that are still free and have equal forms, unless empty. */
  private void pair(List<String> forms, IntFunction<String> columnForms, boolean onlyIfUnique) {
    Map<String, Integer> free = new HashMap<>();
    for (int i = 0; i < taken.length; i++) {
      String form = taken[i] ? "" : columnForms.apply(i);
      if (!form.isEmpty()) {
        free.merge(form, i, (first, second) -> onlyIfUnique ? NO_MATCH : first);
      }
    }
    for (int i = 0; i < matches.length; i++) {
      Integer match = matches[i] == NO_MATCH ? free.remove(forms.get(i)) : null;
      if (match != null
          && match != NO_MATCH
          && !(onlyIfUnique && Collections.frequency(forms, forms.get(i)) > 1)) {
        matches[i] = match;
        taken[match] = true;
      }
    }
  }

  private boolean isComplete() {
    return columns.isEmpty() || IntStream.of(matches).noneMatch(match -> match == NO_MATCH);
  }

  private static List<String> lowerCase(List<String> texts) {
    return texts.stream().map(text -> text.strip().toLowerCase(Locale.ROOT)).toList();
  }
}
