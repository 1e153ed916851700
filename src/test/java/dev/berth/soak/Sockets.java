package dev.berth.soak;

import static dev.berth.testing.Programs.unchecked;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** Asks Linux whose a connection is. To the database, all nodes are one user on one host. */
final class Sockets {
  private Sockets() {}

  static Set<Integer> localPorts(long pid) {
    Path process = Path.of("/proc", Long.toString(pid));
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      Set<String> open = descriptors.map(Sockets::target).collect(toSet());
      return Stream.of("net/tcp", "net/tcp6")
          .map(process::resolve)
          .filter(Files::exists)
          .flatMap(table -> unchecked(() -> Files.readAllLines(table)).stream())
          .map(line -> line.strip().split(" +", -1))
          .filter(fields -> open.contains("socket:[" + fields[9] + "]"))
          .map(fields -> Integer.parseInt(fields[1].substring(fields[1].indexOf(':') + 1), 16))
          .collect(toSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
