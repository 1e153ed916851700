package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.nio.file.Path;
import java.util.ArrayList;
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
    List<InputFile> inputs = files.stream().map(InputFile::new).toList();
    keys.check(options.mode());
    check(inputs, options.mode());
    CommandContext context = berth.context();
    FileNames names = inputs.size() > 1 ? new FileNames(inputs) : null;
    for (int i = 0; i < inputs.size(); i++) {
      InputFile input = inputs.get(i);
      List<InputFile> left = inputs.subList(i, inputs.size());
      try {
        load(context, input, options, names, left);
      } catch (Failure failure) {
        listLeft(left).forEach(failure::advise);
        throw failure.about(input.toString());
      } finally {
        context.terminal().ifInterrupted(List::of);
      }
    }
  }

  private List<String> listLeft(List<InputFile> left) {
    List<String> lines = new ArrayList<>();
    if (files.size() > 1) {
      lines.add("Stopped with " + left.size() + " of the files left:");
      left.forEach(input -> lines.add("  " + input.path()));
    }
    return lines;
  }

  /** Finds the mistakes that would otherwise stop the run half-way. */
  private void check(List<InputFile> inputs, Mode mode) {
    if (inputs.stream().filter(InputFile::isStandardInput).count() > 1) {
      throw Failure.usage("Standard input can be read only once. Give '-' once.");
    }
    Set<String> tables = new HashSet<>();
    for (InputFile input : inputs) {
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

  private String tableFor(InputFile input) {
    if (table != null && table.isBlank()) {
      throw Failure.usage("--table is blank. Give a table's name.");
    }
    return table != null ? table : input.tableName();
  }

  private void load(
      CommandContext context,
      InputFile input,
      Options options,
      @Nullable FileNames names,
      List<InputFile> left) {
    Options named =
        options.has(LoadOption.FILE_NAME) || input.isStandardInput()
            ? options
            : options.with(LoadOption.FILE_NAME, input.fileName());
    context.terminal().ifInterrupted(() -> interrupted(List.of("None of it was sent."), left));
    context.terminal().showStatus(() -> "Reading " + input);
    try (InputContent content = InputContent.of(input, berth.stdin())) {
      Map<String, String> headers = new HashMap<>(keys.headers(input, content, names));
      headers.put("Content-Type", input.mediaType());
      if (async) {
        headers.put("Prefer", "respond-async");
      }
      RetryingUpload upload = new RetryingUpload(context, tableFor(input), named, headers, content);
      context.terminal().ifInterrupted(() -> interrupted(upload.adviceInDoubt(), left));
      Load load = upload.send();
      context.print(load, LoadReport::lines);
      if (!LoadReport.succeeded(load)) {
        throw new Failure(Failure.Category.REFUSED, "The load ended as " + load.status() + ".");
      }
    }
  }

  private List<String> interrupted(List<String> advice, List<InputFile> left) {
    List<String> lines = new ArrayList<>(List.of("berth: " + left.get(0) + ": Interrupted."));
    lines.addAll(advice);
    lines.addAll(listLeft(left));
    return lines;
  }
}
