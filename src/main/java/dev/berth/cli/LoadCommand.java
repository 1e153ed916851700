package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "load",
    description = "Load files, each whole or not at all.",
    footer = {
      "%nExamples:",
      "  berth load orders.csv",
      "  berth load orders.csv --dry-run",
      "  berth load 2027-01-*.parquet --table trips --once",
      "  zcat export.gz | berth load - --table events --mode upsert --key id --async"
    })
final class LoadCommand implements Runnable {
  @ParentCommand private Berth berth;
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file, or - for standard input.")
  private List<Path> files = List.of();

  @Option(
      names = {"-t", "--table"},
      paramLabel = "TABLE",
      description = "NAME or SCHEMA.NAME. Default: named after the file.")
  private @Nullable String table;

  @Option(names = "--async", description = "Return once the server has stored the file.")
  private boolean async;

  @Mixin private KeyOptions keys;

  @Override
  public void run() {
    Options options = LoadFlags.given(spec);
    List<Input> inputs = files.stream().map(Input::new).toList();
    keys.check(options.mode());
    check(inputs, options.mode());
    Session session = berth.session();
    for (int i = 0; i < inputs.size(); i++) {
      try {
        session.print(load(session, inputs.get(i), options), LoadReport::lines);
      } catch (Failure failure) {
        if (inputs.size() > 1) {
          failure.advise("Stopped with " + (inputs.size() - i) + " of the files left:");
          inputs.subList(i, inputs.size()).forEach(input -> failure.advise("  " + input.path()));
        }
        throw failure.about(inputs.get(i).toString());
      }
    }
  }

  /** Finds the mistakes that would otherwise stop the run half-way. */
  private void check(List<Input> inputs, Mode mode) {
    if (inputs.stream().filter(Input::isStandardInput).count() > 1) {
      throw Failure.usage("Standard input can be read only once. Give '-' once.");
    }
    Set<String> tables = new HashSet<>();
    for (Input input : inputs) {
      input.checkReadable();
      String target = tableFor(input);
      if (!tables.add(target) && mode == Mode.REPLACE) {
        throw Failure.usage(
            "Each file would replace the one before it in "
                + target
                + ". Replace with the first file, then append the others.");
      }
    }
  }

  private String tableFor(Input input) {
    if (table != null && table.isBlank()) {
      throw Failure.usage("--table is blank. Give a table's name.");
    }
    return table != null ? table : input.tableName();
  }

  private Load load(Session session, Input input, Options options) {
    Options named =
        options.has(LoadOption.FILE_NAME) || input.isStandardInput()
            ? options
            : options.with(LoadOption.FILE_NAME, input.fileName());
    session.terminal().showStatus(() -> "Reading " + input);
    try (Content content = Content.of(input, berth.stdin())) {
      Map<String, String> headers = new HashMap<>(keys.headers(input, content, files.size() > 1));
      headers.put("Content-Type", input.mediaType());
      if (async) {
        headers.put("Prefer", "respond-async");
      }
      Load load = new Upload(session, tableFor(input), named, headers, content).send();
      if (!LoadReport.isWell(load)) {
        session.print(load, LoadReport::lines);
        throw new Failure(Failure.Kind.REFUSED, "The load ended as " + load.status() + ".");
      }
      return load;
    }
  }
}
