package dev.berth.cli;

import dev.berth.wire.FileName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the files to load in the directories among a command's arguments. */
final class Directories {
  private Directories() {}

  /**
   * The named files, with each directory's in its place, in the order of their paths.
   *
   * @param skipped hears of each file that is not named as data
   */
  static List<LocalFile> expand(List<Path> arguments, Consumer<Path> skipped) {
    List<LocalFile> inputs = new ArrayList<>();
    for (Path path : arguments) {
      if (path.toString().equals("-") || !Files.isDirectory(path)) {
        inputs.add(new LocalFile(path));
        continue;
      }
      int before = inputs.size();
      for (Path file : filesIn(path)) {
        if (new FileName(String.valueOf(file.getFileName())).isData()) {
          inputs.add(new LocalFile(file, true));
        } else {
          skipped.accept(file);
        }
      }
      if (inputs.size() == before) {
        throw Failure.usage("The directory " + path + " has no file to load, such as orders.csv.");
      }
    }
    return inputs;
  }

  private static List<Path> filesIn(Path directory) {
    try (Stream<Path> paths = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(
              path ->
                  !Files.isDirectory(path)
                      && !FileName.isClutter(directory.relativize(path).toString()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw unreadable(directory, e);
    } catch (UncheckedIOException e) {
      throw unreadable(directory, Objects.requireNonNull(e.getCause()));
    }
  }

  private static Failure unreadable(Path directory, IOException cause) {
    return Failure.usage("Cannot read all of " + directory + " (" + Failure.reason(cause) + ").");
  }
}
