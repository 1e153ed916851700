package dev.berth.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Finds, starts and signals the programs that tests need, and leaves none of them behind. */
public final class Programs {
  private static final int FORK = Integer.getInteger("berth.fork", 0);
  private static final Set<Process> STARTED = ConcurrentHashMap.newKeySet();
  private static final Set<Path> SCRATCH = ConcurrentHashMap.newKeySet();
  private static final Set<Integer> PORTS = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  STARTED.forEach(Programs::kill);
                  SCRATCH.forEach(Programs::delete);
                }));
  }

  private Programs() {}

  /** A program on the PATH, or in one of the further directories. */
  public static Optional<Path> find(String name, Path... further) {
    return Stream.concat(
            Stream.of(further),
            Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)).map(Path::of))
        .map(directory -> directory.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Skips the test, saying why, where a program is missing. In CI that is a failure. */
  public static Path findOrSkip(String name, Path... further) {
    return find(name, further).orElseGet(() -> skip(name + " is not installed"));
  }

  /** The directory of a second installation, which a system property names; else as above. */
  public static Path directoryOrSkip(String property) {
    String directory = System.getProperty(property);
    return directory != null ? Path.of(directory) : skip("-D" + property + "=BIN_DIR is not set");
  }

  /** Skips the test for want of something on this machine, or in CI fails it. */
  public static Path skip(String why) {
    if (System.getenv("CI") != null) {
      throw new AssertionError(why);
    }
    System.out.println("Skipped: " + why);
    return abort(why);
  }

  public static Process start(ProcessBuilder builder) {
    Process process = unchecked(builder::start);
    STARTED.removeIf(earlier -> !earlier.isAlive());
    STARTED.add(process);
    return process;
  }

  /** Runs a command to its end, and returns what it printed. */
  public static String run(List<String> command) {
    Process process = start(new ProcessBuilder(command).redirectErrorStream(true));
    String output = new String(unchecked(process.getInputStream()::readAllBytes), UTF_8);
    if (unchecked(process::waitFor) != 0) {
      throw new AssertionError(command + " failed: " + output);
    }
    return output;
  }

  /** Sends a signal such as {@code STOP} to processes. One that has just ended is passed over. */
  public static void signal(String signal, Stream<ProcessHandle> processes) {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "kill -" + signal + " \"$@\"; true", "sh"));
    processes.forEach(process -> command.add(Long.toString(process.pid())));
    run(command);
  }

  /** Kills a process and its children, and waits for it. */
  public static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    unchecked(process::waitFor);
  }

  /**
   * A free loopback port below the ephemeral range, so that no outgoing connection takes it. Of two
   * forks that run at once, one has the even ports and the other the odd ones.
   */
  public static int freePort() {
    for (int tries = 0; tries < 1000; tries++) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 16_000) * 2 + FORK % 2;
      if (PORTS.add(port)) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
          return socket.getLocalPort();
        } catch (IOException taken) {
          // Try another.
        }
      }
    }
    throw new AssertionError("No free port");
  }

  /** A directory that is removed when the tests end. */
  public static Path scratch(String name) {
    Path directory = unchecked(() -> Files.createTempDirectory("berth-" + name));
    SCRATCH.add(directory);
    return directory;
  }

  public static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void delete(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      System.err.println("Could not remove " + directory + ": " + e);
    }
  }
}
