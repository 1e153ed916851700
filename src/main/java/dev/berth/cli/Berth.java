package dev.berth.cli;

import dev.berth.wire.Problem;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command: the options that every subcommand shares, and how a failure ends the run. */
@Command(
    name = "berth",
    description = "Loads CSV, JSON, Parquet and Excel files into SQL tables, exactly once.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      LoadCommand.class,
      LoadsCommand.class,
      StatusCommand.class,
      CancelCommand.class,
      RejectsCommand.class,
      TablesCommand.class,
      RowsCommand.class,
      LeasesCommand.class
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:Done", "1:Refused", "2:Wrong usage", "75:Gave up retrying"},
    footer = {
      "%nExamples:",
      "  berth load orders.csv",
      "  berth rows orders --limit 5",
      "  berth load --help"
    })
final class Berth implements Callable<Integer> {
  private final Map<String, String> environment;
  private final InputStream stdin;
  private final Terminal terminal;
  private final MonotonicClock clock;

  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, a value a line.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  Berth(
      Map<String, String> environment, InputStream stdin, Terminal terminal, MonotonicClock clock) {
    this.environment = environment;
    this.stdin = stdin;
    this.terminal = terminal;
    this.clock = clock;
  }

  /** Runs one command line and returns its exit code. */
  int run(String... args) {
    CommandLine commands = new CommandLine(this);
    String release = Berth.class.getPackage().getImplementationVersion();
    spec.version("berth " + Objects.requireNonNullElse(release, "(unpackaged)"));
    for (CommandLine command : commands.getSubcommands().values()) {
      command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
      if (command.getCommand() instanceof LoadCommand) {
        LoadFlags.addTo(command.getCommandSpec());
      }
    }
    return commands
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28)
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setParameterExceptionHandler((mistake, given) -> explainUsage(mistake))
        .setExecutionExceptionHandler((thrown, command, parsed) -> explain(thrown))
        .execute(LoadFlags.spellOutSwitches(args));
  }

  /** Without a subcommand, lists them. */
  @Override
  public Integer call() {
    spec.commandLine().usage(terminal.err());
    return Failure.Category.USAGE.exitCode();
  }

  @Command(
      name = "completion",
      description = "Print the completion script for bash and zsh.",
      footer = {"%nExample:", "  source <(berth completion)"})
  void completion() {
    terminal.out().println(AutoComplete.bash("berth", spec.commandLine()));
  }

  /** Picocli's own help command clashes with a {@code --help} that subcommands inherit. */
  @Command(name = "help", hidden = true)
  void help(@Parameters(arity = "0..1", paramLabel = "COMMAND") @Nullable String name) {
    CommandLine root = spec.commandLine();
    (name == null ? root : root.getSubcommands().getOrDefault(name, root)).usage(terminal.out());
  }

  CommandContext context() {
    return new CommandContext(
        new Client(server.endpoint(environment)), terminal, clock, server.retryTimeout(), json);
  }

  InputStream stdin() {
    return stdin;
  }

  private int explainUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    terminal.warn("berth: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
    terminal.warn("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return Failure.Category.USAGE.exitCode();
  }

  private int explain(Exception thrown) throws Exception {
    terminal.clearStatus();
    if (!(thrown instanceof Failure failure)) {
      throw thrown;
    }
    Problem problem = failure.problem();
    if (json && problem != null) {
      terminal.printJson(problem);
    }
    terminal.warn("berth: " + failure.getMessage());
    failure.advice().forEach(terminal::warn);
    return failure.category().exitCode();
  }
}
