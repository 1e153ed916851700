package dev.berth.testing;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Initialises each kind of database directory once, because a copy is many times quicker. */
final class DataTemplates {
  private static final Map<Object, Path> TEMPLATES = new HashMap<>();

  private DataTemplates() {}

  /**
   * Creates a data directory.
   *
   * @param kind everything on which its contents depend
   * @param initialise creates the first of a kind
   */
  static synchronized void create(Path data, List<?> kind, Runnable initialise) {
    Path template = TEMPLATES.get(kind);
    if (template == null) {
      initialise.run();
      template = Programs.scratch("template").resolve("data");
      copy(data, template);
      TEMPLATES.put(kind, template);
    } else {
      copy(template, data);
    }
  }

  private static void copy(Path from, Path to) {
    Programs.run(List.of("cp", "-Rp", from.toString(), to.toString()));
  }
}
