package dev.berth.bench;

import static dev.berth.testing.Programs.unchecked;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a reader needs to know of the machine to compare figures. */
final class Machine {
  private Machine() {}

  static String describe() {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return "%s cores of %s, %s GiB, %s; Java %s; curl %s"
        .formatted(
            system.getAvailableProcessors(),
            processor(system.getArch()),
            Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
            system.getName(),
            System.getProperty("java.version"),
            Command.of("curl", "--version").output().split(" ", 3)[1]);
  }

  private static String processor(String otherwise) {
    Path info = Path.of("/proc/cpuinfo");
    List<String> lines = Files.exists(info) ? unchecked(() -> Files.readAllLines(info)) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(otherwise);
  }
}
