package dev.berth.input.csv;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the dialect that fits a file's first rows. */
final class Sniffer {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final Pattern HINT =
      Pattern.compile("(?i)\"?sep=([\\t -~])\"?[,;\\t]*(?:[\r\n]|$)");
  private static final Comparator<Sample> BY_FIT =
      Comparator.comparingLong(Sample::agreement).thenComparingInt(Sample::headerWidth);

  private final Text text;
  private final CsvOptions options;
  private final Bounds bounds;
  private final String head;

  Sniffer(Text text, String head, CsvOptions options, Bounds bounds) {
    this.text = text;
    this.head = head;
    this.options = options;
    this.bounds = bounds;
  }

  /** The first rows, as the best dialect reads them. */
  Sample sniff(List<String> notes) {
    Matcher hint = HINT.matcher(head);
    boolean hinted = hint.lookingAt() && isFree(hint.group(1));
    long skip = Math.max(options.skipRows(), hinted ? 1 : 0);
    if (options.delimiter() != null || hinted) {
      return sample(options.delimiter() != null ? options.delimiter() : hint.group(1), skip);
    }
    List<Sample> samples =
        SEPARATORS.stream()
            .filter(this::isFree)
            .filter(separator -> separator.equals(",") || skip > 0 || mayOccur(separator))
            .map(separator -> sample(separator, skip))
            .toList();
    if (samples.size() == 1) {
      return samples.get(0);
    }
    Sample best = Collections.max(samples, BY_FIT);
    if (best.agreement() == 0) {
      // Either there is one column, or a separator whose fault is better told than read as text.
      return samples.stream().filter(Sample::suggestsColumns).findFirst().orElse(samples.get(0));
    }
    for (Sample rival : samples) {
      if (!rival.dialect().equals(best.dialect()) && rival.agreement() == best.agreement()) {
        weigh(best, rival, notes);
      }
    }
    return best;
  }

  private static void weigh(Sample best, Sample rival, List<String> notes) {
    String chosen = best.dialect().separatorName();
    String other = rival.dialect().separatorName();
    if (rival.headerWidth() == best.headerWidth()) {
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

  private Sample sample(String separator, long skip) {
    Dialect dialect = new Dialect(separator, false, options.quote(), options.escape(), skip);
    Sample plain = Sample.take(text, dialect, bounds);
    if (!startsSpaced(plain)) {
      return plain;
    }
    Sample spaced = Sample.take(text, dialect.withSpaces(), bounds);
    return spaced.spacedThroughout() && !head.contains(separator + options.quote() + " ")
        ? spaced
        : plain;
  }

  private static boolean startsSpaced(Sample sample) {
    return sample.lines().stream()
        .filter(line -> line.width() > 1 && !line.cells().get(1).isEmpty())
        .findFirst()
        .map(line -> line.cells().get(1).startsWith(" "))
        .orElse(false);
  }

  /** A separator is worth a try if the head has it, or ends before the header may have. */
  private boolean mayOccur(String separator) {
    return head.contains(separator)
        || head.lines().filter(line -> !line.isBlank()).limit(2).count() < 2;
  }

  private boolean isFree(String separator) {
    return separator.charAt(0) != options.quote() && separator.charAt(0) != options.escape();
  }
}
