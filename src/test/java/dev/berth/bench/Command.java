package dev.berth.bench;

import dev.berth.testing.Api;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A program and its arguments. Running it throws unless it succeeds. */
record Command(List<String> words) implements Runnable {

  static Command of(Object... words) {
    return new Command(List.of()).with(words);
  }

  /** Posts a file to a target such as {@code orders?mode=replace}, as the README does. */
  static Command curl(NodeProcess node, String target, Path file) {
    return of("curl", "--disable", "--noproxy", "*", "--silent", "--show-error", "--fail-with-body")
        .with("-X", "POST", "-T", file, node.url() + "/" + Api.loads(target));
  }

  Command with(Object... more) {
    return new Command(
        Stream.concat(words.stream(), Stream.of(more).map(Object::toString)).toList());
  }

  Command asProgram(String program) {
    return of(program).with(words.subList(1, words.size()).toArray());
  }

  /** Runs one after another. A shell starts a process for less than a JVM does. */
  Command times(int count) {
    return inShell("for _ in $(seq \"$0\"); do \"$@\" || exit; done", count);
  }

  Command readingGzip(Path file) {
    return inShell("zcat <\"$0\" | \"$@\"", file);
  }

  Command readingWorkbook(Path file) {
    return inShell("python3 bench/calamine_csv.py \"$0\" | \"$@\"", file);
  }

  /** Whether the program is installed and succeeds. */
  boolean works() {
    return inShell("\"$@\" >/dev/null 2>&1 && echo \"$0\" || true", "yes").output().contains("yes");
  }

  String output() {
    return Programs.run(words);
  }

  @Override
  public void run() {
    output();
  }

  private Command inShell(String script, Object argument) {
    return of("sh", "-c", script, argument).with(words.toArray());
  }
}
