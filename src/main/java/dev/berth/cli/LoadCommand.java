package dev.berth.cli;

import dev.berth.wire.BatchOptions;
import dev.berth.wire.FileName;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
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
      "  berth load --atomic export/ --mode replace -o orders.date_order=dmy",
      "  zcat export.gz | berth load - --table events --mode upsert --key id --async"
    })
final class LoadCommand implements Runnable {
  @ParentCommand private Berth berth;
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A file, a directory, or - for standard input.")
  private List<Path> files = List.of();

  @Option(
      names = {"-t", "--table"},
      paramLabel = "TABLE",
      description = "NAME or SCHEMA.NAME. Default: named after the file.")
  private @Nullable String table;

  @Option(names = "--async", description = "Return once the server has stored the file.")
  private boolean async;

  @Option(names = "--atomic", description = "Load all the files in one transaction, or none.")
  private boolean atomic;

  @Option(names = "--keep-going", description = "Go on to the next file after one has failed.")
  private boolean keepGoing;

  @Option(
      names = {"-o", "--option"},
      paramLabel = "TABLE.OPTION=VALUE",
      description = "An option for one table, such as orders.date_order=dmy.")
  private List<String> tableOptions = new ArrayList<>();

  @Mixin private KeyOptions keys;

  @Override
  public void run() {
    BatchOptions options = LoadFlags.given(spec, tableOptions);
    keys.check(options.common().mode(), atomic);
    options.byTable().values().forEach(own -> keys.check(own.mode(), atomic));
    if (atomic && keepGoing) {
      throw Failure.usage("--atomic loads all the files or none. Leave --keep-going out.");
    }
    CommandContext context = berth.context();
    Terminal terminal = context.terminal();
    List<LocalFile> inputs =
        Directories.expand(
            files, file -> terminal.warn("Skipped " + file + ", which is not named as data."));
    boolean bundle = isBundle(inputs, options.common());
    check(inputs, bundle ? new BatchOptions(options.common(), Map.of()) : options);
    try {
      if (bundle) {
        loadBundle(context, inputs.get(0), options);
      } else if (atomic) {
        loadTogether(context, inputs, options);
      } else {
        loadEach(context, inputs, options);
      }
    } finally {
      terminal.ifInterrupted(List::of);
    }
  }

  /** Finds the mistakes that would otherwise stop the run half-way. */
  private void check(List<LocalFile> inputs, BatchOptions options) {
    if (inputs.stream().filter(LocalFile::isStandardInput).count() > 1) {
      throw Failure.usage("Standard input can be read only once. Give '-' once.");
    }
    Set<String> tables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (LocalFile input : inputs) {
      input.checkReadable();
      String target = tableFor(input);
      if (!tables.add(target) && !atomic && optionsFor(target, options).mode() == Mode.REPLACE) {
        throw Failure.usage(
            "Each file would replace the one before it in "
                + target
                + ". Add --atomic to replace it with all of them.");
      }
    }
    for (String name : options.byTable().keySet()) {
      if (!tables.contains(name)) {
        throw Failure.usage("There is an option for " + name + ", but no file for that table.");
      }
    }
  }

  private String tableFor(LocalFile input) {
    if (table != null && table.isBlank()) {
      throw Failure.usage("--table is blank. Give a table's name.");
    }
    return table != null ? table : input.tableName();
  }

  private static Options optionsFor(String table, BatchOptions options) {
    return options.byTable().entrySet().stream()
        .filter(own -> own.getKey().equalsIgnoreCase(table))
        .map(Map.Entry::getValue)
        .reduce(options.common(), Options::overriddenBy);
  }

  private void loadTogether(CommandContext context, List<LocalFile> inputs, BatchOptions options) {
    context.terminal().ifInterrupted(() -> List.of("berth: Interrupted.", "None of it was sent."));
    try (FormBody form = new FormBody()) {
      for (LocalFile input : inputs) {
        try {
          form.add(tableFor(input), input, berth.stdin());
        } catch (Failure failure) {
          throw failure.about(input.toString());
        }
      }
      sendBatch(context, tableFor(inputs.get(0)), options, form, form.contentType());
    }
  }

  /** Whether the one file is a batch by itself, whose members or sheets name their tables. */
  private boolean isBundle(List<LocalFile> inputs, Options options) {
    return atomic
        && table == null
        && inputs.size() == 1
        && !inputs.get(0).found()
        && new FileName(inputs.get(0).fileName()).isBundle()
        && !options.has(LoadOption.SHEET)
        && !options.has(LoadOption.MEMBER);
  }

  private void loadBundle(CommandContext context, LocalFile input, BatchOptions options) {
    try (InputContent content = InputContent.of(input, berth.stdin())) {
      sendBatch(context, input.tableName(), options, content, input.mediaType());
    } catch (Failure failure) {
      throw failure.about(input.toString());
    }
  }

  private void sendBatch(
      CommandContext context,
      String shownAs,
      BatchOptions options,
      UploadBody body,
      String contentType) {
    Map<String, String> headers =
        headers(Map.of(IdempotencyKey.HEADER, keys.ofBatch()), contentType);
    RetryingUpload upload =
        new RetryingUpload(
            context,
            shownAs,
            options.common(),
            headers,
            body,
            common ->
                context.client().batch(new BatchOptions(common, options.byTable()), headers, body));
    context.terminal().ifInterrupted(() -> joined("berth: Interrupted.", upload.adviceInDoubt()));
    report(context, upload.send());
  }

  /** The first failure stops the run and is printed last, unless the run is to keep going. */
  private void loadEach(CommandContext context, List<LocalFile> inputs, BatchOptions options) {
    FileNames names = inputs.size() > 1 ? new FileNames(inputs) : null;
    Totals totals = new Totals(inputs.size());
    List<Failure> failures = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      LocalFile input = inputs.get(i);
      try {
        totals.add(
            load(context, input, optionsFor(tableFor(input), options), names, inputs.size() - i));
      } catch (Failure failure) {
        totals.addFailure();
        failure.about(input.toString());
        if (!keepGoing || !failure.sparesOtherFiles() || names == null) {
          if (names != null) {
            context.terminal().warn(totals.toString());
          }
          throw failure;
        }
        joined("berth: " + failure.getMessage(), failure.advice())
            .forEach(context.terminal()::warn);
        Problem problem = failure.problem();
        if (context.json() && problem != null) {
          context.terminal().printJson(problem);
        }
        failures.add(failure);
      }
    }
    if (!failures.isEmpty()) {
      // Running it again helps only if every failure was a busy table.
      boolean refused =
          failures.stream().anyMatch(each -> each.category() == Failure.Category.REFUSED);
      throw new Failure(
          refused ? Failure.Category.REFUSED : Failure.Category.DEFERRED, totals.toString());
    }
    if (names != null && !context.json()) {
      context.terminal().print(totals.toString());
    }
  }

  /** {@code names} is null for a lone file, and {@code left} counts this one too. */
  private Load load(
      CommandContext context,
      LocalFile input,
      Options options,
      @Nullable FileNames names,
      int left) {
    String target = tableFor(input);
    Function<List<String>, List<String>> interrupted =
        advice -> {
          List<String> lines = joined("berth: " + input + ": Interrupted.", advice);
          if (names != null) {
            lines.add("Stopped with " + left + " of the files left, this one included.");
          }
          return lines;
        };
    context.terminal().ifInterrupted(() -> interrupted.apply(List.of("None of it was sent.")));
    context.terminal().showStatus(() -> "Reading " + input);
    try (InputContent content = InputContent.of(input, berth.stdin())) {
      Map<String, String> headers = headers(keys.headers(input, content, names), input.mediaType());
      RetryingUpload upload =
          new RetryingUpload(
              context,
              target,
              options.orFileName(input.isStandardInput() ? null : input.fileName()),
              headers,
              content,
              sent -> context.client().load(target, sent, headers, content));
      context.terminal().ifInterrupted(() -> interrupted.apply(upload.adviceInDoubt()));
      return report(context, upload.send()).loads().get(0);
    }
  }

  private Map<String, String> headers(Map<String, String> key, String contentType) {
    Map<String, String> headers = new HashMap<>(key);
    headers.put("Content-Type", contentType);
    if (async) {
      headers.put("Prefer", "respond-async");
    }
    return headers;
  }

  private static LoadOrBatch report(CommandContext context, LoadOrBatch answer) {
    answer.print(context);
    if (!answer.succeeded()) {
      throw new Failure(Failure.Category.REFUSED, "The load ended as " + answer.status() + ".");
    }
    return answer;
  }

  private static List<String> joined(String first, List<String> rest) {
    List<String> lines = new ArrayList<>(List.of(first));
    lines.addAll(rest);
    return lines;
  }
}
