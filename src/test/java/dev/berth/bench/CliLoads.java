package dev.berth.bench;

import static dev.berth.bench.Site.BERTH;
import static dev.berth.bench.Site.PEER;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** Loads by the distribution's {@code berth load}, once it has made its class archive. */
final class CliLoads {
  private static final Path CACHE = Programs.scratch("bench-cli");

  private final Site site;
  private final Sample sample;
  private final Command berth;

  /** The peer of a small load: the least that any Java program costs. */
  static final class OneLine {
    private OneLine() {}

    public static void main(String[] arguments) {
      System.out.println("One line");
    }
  }

  CliLoads(Site site, Sample sample) {
    this.site = site;
    this.sample = sample;
    berth =
        Command.of("env", "-u", "BERTH_TOKEN", "-u", "BERTH_JAVA_OPTS")
            .with("XDG_CACHE_HOME=" + CACHE, "BERTH_URL=" + site.node().url())
            .with(NodeProcess.home().resolve("bin/berth"));
    // The first start makes the archive in the background.
    berth.with("tables").run();
    await("the class archive").atMost(Duration.ofMinutes(3)).until(CliLoads::hasArchive);
  }

  Contest againstPsql() {
    FileLoads loads = new FileLoads(site, sample);
    return loads.appendBy(load(BERTH), loads.copy());
  }

  Contest againstBareJvm() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return new Contest(
        sample.rows(),
        new Side(empty(BERTH), load(BERTH), 5),
        Side.warmed(
            () -> {}, Command.of(java, "-cp", "target/test-classes", OneLine.class.getName())),
        new FileLoads(site, sample)::requireSameAsPsql);
  }

  Contest togetherAgainstInTurn(int clients) {
    return site.contest(
        sample.shape(),
        (long) clients * sample.rows(),
        Side.warmed(empty(BERTH), new Together(clients, load(BERTH))),
        Side.cold(empty(PEER), load(PEER).times(clients)));
  }

  private Command load(String table) {
    return berth.with("load", sample.csv(), "--table", table);
  }

  private Runnable empty(String table) {
    return site.fresh(table, sample.shape().definition());
  }

  private static boolean hasArchive() throws IOException {
    Path directory = Files.createDirectories(CACHE.resolve("berth"));
    try (Stream<Path> files = Files.list(directory)) {
      return files.anyMatch(file -> file.toString().endsWith(".jsa"));
    }
  }
}
