package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The kernel's TCP keepalive timers. */
public final class Keepalives {
  private Keepalives() {}

  /** The time until the next probe, for each idle connection to a local port. */
  public static List<Duration> timersTo(int port) {
    String server = ":%04X".formatted(port);
    return Stream.of("tcp", "tcp6")
        .map(table -> Path.of("/proc/net", table))
        .filter(Files::exists)
        .flatMap(table -> unchecked(() -> Files.readAllLines(table)).stream())
        .map(line -> line.strip().split(" +", -1))
        .filter(socket -> socket[2].endsWith(server) && socket[5].startsWith("02:"))
        .map(socket -> Duration.ofMillis(10 * Long.parseLong(socket[5].substring(3), 16)))
        .toList();
  }
}
