package dev.berth.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Names each of a run's files by the shortest suffix of its path that no other has: its base name,
 * with directories only where base names clash. So a copy of the files elsewhere has the same
 * names.
 */
final class FileNames {
  /** Path suffixes with more directories than this are not tried as earlier names. */
  private static final int MOST_ENDS = 8;

  private final Map<String, Integer> filesByEnd = new HashMap<>();

  FileNames(List<LocalFile> inputs) {
    inputs.stream()
        .map(FileNames::ends)
        .distinct()
        .flatMap(List::stream)
        .forEach(end -> filesByEnd.merge(end, 1, Integer::sum));
  }

  String of(LocalFile input) {
    return ends(input).stream()
        .filter(end -> filesByEnd.getOrDefault(end, 0) == 1)
        .findFirst()
        .orElse(whole(input));
  }

  /**
   * What an earlier run may have named the file: another suffix, if it had other files, or the
   * whole path, if it was an earlier version. The longest comes first, since it is the surest.
   */
  List<String> others(LocalFile input) {
    List<String> others = new ArrayList<>();
    Stream.concat(ends(input).stream().limit(MOST_ENDS), Stream.of(whole(input)))
        .distinct()
        .forEach(end -> others.add(0, end));
    others.remove(of(input));
    return others;
  }

  /** {@code /a/b.csv} has {@code b.csv} and {@code a/b.csv}. */
  private static List<String> ends(LocalFile input) {
    Path path = Path.of(whole(input));
    List<String> ends = new ArrayList<>();
    for (int from = path.getNameCount() - 1; from >= 0; from--) {
      ends.add(path.subpath(from, path.getNameCount()).toString());
    }
    return ends;
  }

  private static String whole(LocalFile input) {
    return input.isStandardInput() ? "-" : input.path().toAbsolutePath().normalize().toString();
  }
}
