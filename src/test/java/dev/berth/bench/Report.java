package dev.berth.bench;

import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Prints the Markdown table, a row as soon as it is known. */
final class Report {
  private final PrintStream out;
  private final Map<String, Double> speeds = new LinkedHashMap<>();

  Report(PrintStream out) {
    this.out = out;
    row("Name", "Work, and its peer", "Rows", "Berth", "Peer", "Ratio", "Target", "Result");
    out.println("|---|---|--:|--:|--:|--:|--:|---|");
  }

  void add(Work work, Contest.Result result) {
    Target target = work.target();
    speeds.put(work.name(), result.speed());
    row(
        work.name(),
        work.description(),
        String.format(Locale.ROOT, "%,d", result.rows()),
        time(result.berth()),
        time(result.peer()),
        target.ratio(result.speed()),
        target.text(),
        target.verdict(result.speed()));
    Works.SHARED_TARGETS.stream()
        .filter(shared -> shared.names().contains(work.name()))
        .filter(shared -> speeds.keySet().containsAll(shared.names()))
        .forEach(this::add);
  }

  void skip(Work work) {
    row(
        work.name(),
        work.description(),
        "",
        "",
        "",
        "",
        work.target().text(),
        "peer not installed");
  }

  void finish(int runs, String machine) {
    out.printf("%nBest of %d, interleaved. %s%n", runs, machine);
  }

  private void add(SharedTarget shared) {
    double speed = shared.speed(speeds);
    Target target = shared.target();
    row(
        "",
        shared.description(),
        "",
        "",
        "",
        target.ratio(speed),
        target.text(),
        target.verdict(speed));
  }

  private void row(String... cells) {
    Stream.of(cells).forEach(cell -> out.print("| " + cell.replace("|", "\\|") + " "));
    out.println("|");
  }

  private static String time(double seconds) {
    return seconds < 1
        ? String.format(Locale.ROOT, "%.0f ms", seconds * 1000)
        : String.format(Locale.ROOT, "%.2f s", seconds);
  }
}
