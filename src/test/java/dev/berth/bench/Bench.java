package dev.berth.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The benchmark command. */
@CommandLine.Command(
    name = "bench/run",
    sortOptions = false,
    description = {
      "Times Berth beside its peers, and prints a Markdown table.",
      "Stops with 1 if a load fails or the two sides store different rows. A missed target is"
          + " only reported."
    })
public final class Bench implements Runnable {
  private static final int FEWEST_ROWS = 1000;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      description = "Run only these: a name such as append-trips, or its start such as append.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--rows",
      paramLabel = "N",
      defaultValue = "1000000",
      description = "Rows in a large file (${DEFAULT-VALUE}). Slow work takes a share of them.")
  private int rows;

  @Option(
      names = "--runs",
      paramLabel = "N",
      defaultValue = "3",
      description = "Timed runs of each side, of which the best counts (${DEFAULT-VALUE}).")
  private int runs;

  @Option(
      names = "--jvm-args",
      paramLabel = "ARGS",
      defaultValue = "",
      description = "More arguments for each node's JVM. Give files by their absolute paths.")
  private String jvmArgs;

  @SuppressWarnings("UnusedVariable") // The script acts on it.
  @Option(names = "--no-build", description = "Use what the last bench/run built.")
  private boolean noBuild;

  @Option(names = "--list", description = "List the names, and run nothing.")
  private boolean list;

  @SuppressWarnings("UnusedVariable") // Picocli acts on it.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this.")
  private boolean help;

  public static void main(String[] arguments) {
    // The node in this JVM would print its start between the rows.
    Logger.getLogger("").setLevel(Level.WARNING);
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public void run() {
    if (rows < FEWEST_ROWS || runs < 1) {
      throw usage("--rows must be at least " + FEWEST_ROWS + ", and --runs at least 1.");
    }
    try (Rig rig = new Rig(jvmArgs)) {
      List<Work> works = chosen(Works.all(rig, rows, runs));
      if (list) {
        works.forEach(work -> System.out.printf("%-16s %s%n", work.name(), work.description()));
      } else {
        Report report = new Report(System.out);
        for (Work work : works) {
          if (work.needs() == null || work.needs().works()) {
            report.add(work, work.contest().get().run(runs));
          } else {
            report.skip(work);
          }
        }
        report.finish(runs, rig.describe());
      }
    }
  }

  private List<Work> chosen(List<Work> all) {
    for (String name : names) {
      if (all.stream().noneMatch(work -> work.answersTo(name))) {
        throw usage("No work is named " + name + ". --list shows the names.");
      }
    }
    return all.stream()
        .filter(work -> names.isEmpty() || names.stream().anyMatch(work::answersTo))
        .toList();
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
