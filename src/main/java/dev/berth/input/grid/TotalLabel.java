package dev.berth.input.grid;

import dev.berth.input.value.Cell;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cell that names a row as a total.
 *
 * @param isPlain whether it says nothing else, as "Grand Total" does and "Total Wine" does not
 */
record TotalLabel(int column, String text, boolean isPlain) {
  private static final Set<String> TOTALS =
      words(
          """
          total totals totale totali totales totais totaux totaal totalen totalt totalsumma
          subtotal subtotale subtotaal eindtotaal hovedtotal sum summe summen summa suma
          gesamt gesamtsumme gesamtergebnis gesamtbetrag insgesamt endsumme zwischensumme
          endsaldo schlusssaldo kontostand eindsaldo slutsaldo
          razem ogółem łącznie celkem celkom spolu součet összesen végösszeg yhteensä kokku kopā
          viso ialt samtals ukupno skupaj toplam σύνολο συνολο
          итого итог всего разом всього усього общо укупно
          """);

  /** These also name places and people. */
  private static final Set<String> DOUBTFUL = words("somme somma soma som");

  private static final Set<String> QUALIFIERS =
      words(
          """
          grand gran general général generale geral complessivo overall sub sous net gross amount
          all report końcowa całkowita celkový genel iš γενικό общий eur usd gbp chf
          """);

  private static final Pattern ASIDE = Pattern.compile("[(:].*");
  private static final Pattern STARS = Pattern.compile("\\*{1,4}");
  private static final Pattern GAP = Pattern.compile("[^\\p{L}\\d]+");

  /** A label stands among a row's first values, and is short. */
  private static final int CELLS = 3;

  private static final int MOST_BYTES = 80;
  private static final int MOST_LATER_BYTES = 32;

  // Hashes of every word and of its first and last three bytes, to pass over most cells at once.
  private static final BitSet WORDS = new BitSet();
  private static final BitSet STARTS = new BitSet();
  private static final BitSet ENDS = new BitSet();

  static {
    Cell cell = new Cell();
    Stream.of(TOTALS, DOUBTFUL, Set.of("alt", "grand"))
        .flatMap(Set::stream)
        .flatMap(TotalLabel::inEachCase)
        .forEach(
            word -> {
              cell.set(Cell.Notation.BARE, word);
              WORDS.set(hash(cell, 0, cell.size()));
              STARTS.set(hash(cell, 0, 3));
              ENDS.set(hash(cell, cell.size() - 3, cell.size()));
            });
  }

  /**
   * Whether this is SAP's mark for a total. Elsewhere it is a wildcard, so only a sum proves it.
   */
  boolean isStars() {
    return STARS.matcher(text).matches();
  }

  /** Whether a row may have a label. This runs for every row, so it only looks at a few bytes. */
  static boolean mayBeIn(Cell[] cells, int width) {
    if (width > 0 && cells[0].size() > 0 && cells[0].byteAt(0) == '*') {
      return true;
    }
    int filled = 0;
    for (int i = 0; i < width && filled < CELLS; i++) {
      Cell cell = cells[i];
      int size = cell.size();
      if (size >= 3 && size <= mostBytes(filled) && mayBe(cell, size)) {
        return true;
      }
      filled += size > 0 ? 1 : 0;
    }
    return false;
  }

  static @Nullable TotalLabel of(Line line) {
    int filled = 0;
    for (int i = 0; i < line.width() && filled < CELLS; i++) {
      String text = line.cell(i).strip();
      TotalLabel label = text.length() > mostBytes(filled) ? null : of(i, text);
      if (label != null) {
        return label;
      }
      filled += text.isEmpty() ? 0 : 1;
    }
    return null;
  }

  private static @Nullable TotalLabel of(int column, String text) {
    if (column == 0 && STARS.matcher(text).matches()) {
      return new TotalLabel(column, text, false);
    }
    String said = ASIDE.matcher(text.toLowerCase(Locale.ROOT)).replaceFirst("");
    List<String> words =
        GAP.splitAsStream(said.replace("i alt", "ialt")).filter(word -> !word.isEmpty()).toList();
    if (words.isEmpty()) {
      return null;
    }
    if (words.stream().anyMatch(TOTALS::contains)
        && words.stream().allMatch(word -> TOTALS.contains(word) || QUALIFIERS.contains(word))) {
      return new TotalLabel(column, text, true);
    }
    return Stream.of(words.get(0), words.get(words.size() - 1))
            .anyMatch(word -> TOTALS.contains(word) || DOUBTFUL.contains(word))
        ? new TotalLabel(column, text, false)
        : null;
  }

  private static int mostBytes(int filledBefore) {
    return filledBefore == 0 ? MOST_BYTES : MOST_LATER_BYTES;
  }

  private static boolean mayBe(Cell cell, int size) {
    if (isDigit(cell.byteAt(0)) && isDigit(cell.byteAt(size - 1))) {
      return false;
    }
    int from = 0;
    int last = size - 1;
    while (from < last - 2 && isOrnament(cell.byteAt(from))) {
      from++;
    }
    while (last > from + 2 && isOrnament(cell.byteAt(last))) {
      last--;
    }
    return (STARTS.get(hash(cell, from, from + 3)) && startsWithWord(cell, from, last))
        || (ENDS.get(hash(cell, last - 2, last + 1)) && endsWithWord(cell, from, last));
  }

  private static boolean startsWithWord(Cell cell, int from, int last) {
    int end = from;
    while (end <= last && isLetter(cell.byteAt(end))) {
      end++;
    }
    return WORDS.get(hash(cell, from, end));
  }

  private static boolean endsWithWord(Cell cell, int from, int last) {
    int start = last + 1;
    while (start > from && isLetter(cell.byteAt(start - 1))) {
      start--;
    }
    return WORDS.get(hash(cell, start, last + 1));
  }

  static boolean isLetter(byte b) {
    return b < 0 || ((b | 0x20) >= 'a' && (b | 0x20) <= 'z');
  }

  private static boolean isOrnament(byte b) {
    return !isLetter(b) && !isDigit(b);
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private static int hash(Cell cell, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + (cell.byteAt(i) | 0x20);
    }
    return hash & 0xFFFF;
  }

  private static Stream<String> inEachCase(String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    return Stream.of(word, upper, upper.charAt(0) + word.substring(1));
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
