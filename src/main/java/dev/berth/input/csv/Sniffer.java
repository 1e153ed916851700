package dev.berth.input.csv;

import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.KnownColumns;
import dev.berth.input.grid.Line;
import dev.berth.input.grid.Sample;
import dev.berth.input.grid.TableLayout;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the dialect that fits a file's first rows of data. */
final class Sniffer {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final Pattern HINT =
      Pattern.compile("(?i)\"?sep=([\\t -~])\"?[,;\\t]*(?:[\r\n]|$)");
  private static final Comparator<SeparatorCandidate> BY_FIT =
      Comparator.comparingLong(SeparatorCandidate::agreement)
          .thenComparingInt(SeparatorCandidate::width);

  private final Text text;
  private final CsvOptions options;
  private final GridOptions layout;
  private final KnownColumns table;
  private final Bounds bounds;
  private final String head;
  private final List<String> separators;
  private final long skip;

  Sniffer(Text text, CsvOptions options, GridOptions layout, KnownColumns table, Bounds bounds) {
    this.text = text;
    this.head = text.head();
    this.options = options;
    this.layout = layout;
    this.table = table;
    this.bounds = bounds;
    Matcher hint = HINT.matcher(head);
    boolean hinted = hint.lookingAt() && isFree(hint.group(1));
    String given = options.delimiter() == null && hinted ? hint.group(1) : options.delimiter();
    separators = given != null ? List.of(given) : SEPARATORS.stream().filter(this::isFree).toList();
    skip = Math.max(layout.linesToSkip(), hinted ? 1 : 0);
  }

  /** The first rows, as the best dialect reads them. */
  SeparatorCandidate sniff(List<String> notes) {
    List<SeparatorCandidate> candidates =
        contenders(separators.stream().filter(this::mayOccur).toList(), Sample.SHORT);
    if (!best(candidates).sample().isEnough()) {
      candidates = contenders(separators, Sample.LONG);
    }
    SeparatorCandidate best = best(candidates);
    for (SeparatorCandidate rival : candidates) {
      if (!rival.separator().equals(best.separator())
          && best.agreement() > 0
          && rival.agreement() == best.agreement()) {
        weigh(best, rival, notes);
      }
    }
    return best;
  }

  private List<SeparatorCandidate> contenders(List<String> tried, int rows) {
    List<SeparatorCandidate> all = tried.stream().map(separator -> read(separator, rows)).toList();
    List<SeparatorCandidate> left =
        all.stream()
            .filter(
                one ->
                    all.stream()
                        .filter(other -> !other.separator().equals(one.separator()))
                        .noneMatch(other -> other.overrules(one)))
            .toList();
    return left.isEmpty() ? all : left;
  }

  private static SeparatorCandidate best(List<SeparatorCandidate> candidates) {
    SeparatorCandidate best = Collections.max(candidates, BY_FIT);
    // Prefer a separator that fails with an error to loading the lines as one text column.
    return best.agreement() > 0
        ? best
        : candidates.stream()
            .filter(SeparatorCandidate::suggestsColumns)
            .findFirst()
            .orElse(candidates.get(0));
  }

  private static void weigh(SeparatorCandidate best, SeparatorCandidate rival, List<String> notes) {
    String chosen = best.grid().dialect().separatorName();
    String other = rival.grid().dialect().separatorName();
    if (rival.width() == best.width()) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "Both "
              + chosen
              + " and "
              + other
              + " fit the first rows. Set delimiter to one of them.");
    }
    notes.add(
        "Took "
            + chosen
            + " as the separator, though "
            + other
            + " fits too. Set delimiter to choose.");
  }

  private SeparatorCandidate read(String separator, int rows) {
    CsvDialect dialect = new CsvDialect(separator, false, options, layout.comment(), skip);
    SeparatorCandidate plain = read(dialect, rows);
    return isSpaced(plain) && !head.contains(separator + options.quote() + " ")
        ? spacedIfThroughout(plain, rows)
        : plain;
  }

  private SeparatorCandidate read(CsvDialect dialect, int rows) {
    CsvGrid grid = new CsvGrid(text, dialect, bounds, null);
    Sample sample = Sample.take(grid, layout, rows);
    return new SeparatorCandidate(
        grid, sample, sample.lines().isEmpty() ? null : new TableLayout(sample, layout, table));
  }

  /** Whether the second field of the table's first row starts with a space. */
  private static boolean isSpaced(SeparatorCandidate plain) {
    TableLayout outline = plain.outline();
    return outline != null
        && plain.sample().lines().stream()
            .filter(line -> line.number() >= outline.top().number() && !line.cell(1).isEmpty())
            .findFirst()
            .map(line -> line.cell(1).startsWith(" "))
            .orElse(false);
  }

  private SeparatorCandidate spacedIfThroughout(SeparatorCandidate plain, int rows) {
    SeparatorCandidate spaced = read(plain.grid().dialect().withSpaces(), rows);
    List<Line> lines = spaced.sample().lines();
    TableLayout outline = spaced.outline();
    if (outline == null) {
      return plain;
    }
    long last = lines.get(lines.size() - 1).number();
    try (Tokeniser tokeniser = new Tokeniser(text, spaced.grid().dialect(), bounds, null)) {
      while (tokeniser.line() < last && tokeniser.next()) {
        if (tokeniser.line() >= outline.top().number() && tokeniser.lacksSpace()) {
          return plain;
        }
      }
    }
    return spaced;
  }

  /** Whether to try a separator: the file's start has it, or may end before the header. */
  private boolean mayOccur(String separator) {
    return separator.equals(separators.get(0))
        || skip > 0
        || layout.comment() != null
        || head.contains(separator)
        || head.lines().filter(line -> !line.isBlank()).limit(2).count() < 2;
  }

  private boolean isFree(String separator) {
    return separator.charAt(0) != options.quote() && separator.charAt(0) != options.escape();
  }
}
