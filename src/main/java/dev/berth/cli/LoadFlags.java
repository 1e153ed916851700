package dev.berth.cli;

import dev.berth.wire.BatchOptions;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A flag for every {@link LoadOption}: {@code max_rejects} is {@code --max-rejects}. */
final class LoadFlags {
  private LoadFlags() {}

  static void addTo(CommandSpec command) {
    for (LoadOption option : LoadOption.values()) {
      boolean many = option.form() == LoadOption.Form.MANY;
      command.addOption(
          OptionSpec.builder(flag(option))
              .type(many ? String[].class : String.class)
              .arity(option.standsAlone() ? "0..1" : "1")
              .paramLabel(option.form() == LoadOption.Form.SWITCH ? "false" : option.label())
              .completionCandidates(option.choices().isEmpty() ? null : option.choices())
              .description(option.description().replace("%", "%%"))
              .build());
    }
  }

  /**
   * Turns {@code --trim} into {@code --trim=true}. Left to itself, picocli would take the file in
   * {@code --trim orders.csv} for the flag's optional value.
   */
  static String[] spellOutSwitches(String[] args) {
    List<String> switches =
        Arrays.stream(LoadOption.values())
            .filter(LoadOption::standsAlone)
            .map(LoadFlags::flag)
            .toList();
    String[] spelt = args.clone();
    for (int i = 0; i < spelt.length && !spelt[i].equals("--"); i++) {
      if (switches.contains(spelt[i])) {
        spelt[i] += "=true";
      }
    }
    return spelt;
  }

  /** The options that were given, checked as far as they can be without the server. */
  static BatchOptions given(CommandSpec command, List<String> ofTables) {
    try {
      Options options = Options.NONE;
      for (LoadOption option : LoadOption.values()) {
        for (String value : command.findOption(flag(option)).stringValues()) {
          options = options.with(option, value);
        }
        if (option.isCount()) {
          options.count(option);
        }
      }
      StringJoiner query = new StringJoiner("&");
      for (String option : ofTables) {
        String[] parts = option.split("=", 2);
        int dot = parts[0].lastIndexOf('.');
        if (dot <= 0) {
          throw Failure.usage("--option takes TABLE.OPTION=VALUE, such as orders.date_order=dmy.");
        }
        String name = parts[0].substring(0, dot) + parts[0].substring(dot).replace('-', '_');
        query.add(Client.encode(name) + (parts.length == 1 ? "" : "=" + Client.encode(parts[1])));
      }
      return new BatchOptions(options, BatchOptions.parse(query.toString()).byTable());
    } catch (Refusal refusal) {
      throw Failure.usage(refusal.problem().detail());
    }
  }

  private static String flag(LoadOption option) {
    return "--" + option.toString().replace('_', '-');
  }
}
