package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One run of the distribution's {@code berth} command. */
public final class Cli {
  private static final Path CACHE = Programs.scratch("cli");

  private final Process process;
  private final Path out = unchecked(() -> Files.createTempFile(CACHE, "out", ""));
  private final Path err = unchecked(() -> Files.createTempFile(CACHE, "err", ""));

  /** What a run left. */
  public record Result(int exit, String out, String err) {}

  private Cli(String url, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of(NodeProcess.home().resolve("bin/berth").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().remove("BERTH_TOKEN");
    builder.environment().put("BERTH_URL", url);
    builder.environment().put("XDG_CACHE_HOME", CACHE.toString());
    process = Programs.start(builder);
  }

  public static Cli start(String url, String... arguments) {
    return new Cli(url, arguments);
  }

  public static Result run(String url, String... arguments) {
    return start(url, arguments).finish();
  }

  /** Writes a file for the command to load, and returns its path. */
  public static String file(String name, String content) {
    return unchecked(
            () -> Files.writeString(Files.createTempDirectory(CACHE, "in").resolve(name), content))
        .toString();
  }

  public Result finish() {
    if (!unchecked(() -> process.waitFor(5, TimeUnit.MINUTES))) {
      throw new AssertionError("berth is still running");
    }
    return new Result(
        process.exitValue(),
        unchecked(() -> Files.readString(out)),
        unchecked(() -> Files.readString(err)));
  }
}
