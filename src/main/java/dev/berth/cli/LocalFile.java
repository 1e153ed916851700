package dev.berth.cli;

import dev.berth.wire.FileName;
import dev.berth.wire.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A file to load.
 *
 * @param found whether it was found in a directory, rather than named on the command line
 */
record LocalFile(Path path, boolean found) {

  LocalFile(Path path) {
    this(path, false);
  }

  boolean isStandardInput() {
    return path.toString().equals("-");
  }

  String fileName() {
    return String.valueOf(path.getFileName());
  }

  void checkReadable() {
    if (isStandardInput()) {
      return;
    }
    if (!Files.exists(path)) {
      Failure missing = Failure.usage("There is no file " + path + ".");
      throw fileName().matches("true|false|text")
          ? missing.advise("A switch takes its value after '=', as in --header=false.")
          : missing;
    }
    if (!Files.isReadable(path)) {
      throw Failure.usage("Cannot read " + path + ". Check its permissions.");
    }
  }

  /** {@code Sales Q1.csv.gz} is {@code sales_q1}. */
  String tableName() {
    FileName file = new FileName(fileName());
    String name;
    try {
      name = found ? file.tableIn(directory()) : file.tableName();
    } catch (Refusal refusal) {
      throw Failure.usage(refusal.problem().detail() + " Or give --table to load them without it.");
    }
    // The shell's <(command) is /dev/fd/63, which is no name for a table.
    if (name.isEmpty() || path.startsWith("/dev/fd") || path.startsWith("/dev/stdin")) {
      throw Failure.usage("No table can be named after " + this + ". Give --table.");
    }
    return name;
  }

  /** Its name in a form. */
  String nameInBatch() {
    return isStandardInput() ? "" : fileName();
  }

  private String directory() {
    Path parent = path.toAbsolutePath().normalize().getParent();
    return parent == null ? "" : Objects.toString(parent.getFileName(), "");
  }

  String mediaType() {
    return new FileName(fileName()).mediaType();
  }

  @Override
  public String toString() {
    return isStandardInput() ? "standard input" : path.toString();
  }
}
