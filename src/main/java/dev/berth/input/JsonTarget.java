package dev.berth.input;

import dev.berth.input.json.Target;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.wire.Mode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Answers a JSON reader's questions by binding headings, just as the load will. */
record JsonTarget(Binder binder, ReadOptions options, boolean exists) implements Target {

  /** Headings that a file might have. */
  private record HeadingsOnlySource(List<String> headings) implements Source {
    @Override
    public Records records() {
      throw new UnsupportedOperationException();
    }
  }

  @Override
  public boolean toleratesSurplus() {
    return options.unknownColumns != ReadOptions.UnknownColumns.REFUSE
        || options.mode == Mode.DELETE;
  }

  @Override
  public int matches(List<String> headings) {
    return columnsOf(headings).size();
  }

  @Override
  public boolean takesJson(String heading) {
    Binding binding = bind(List.of(heading)).get(0);
    Column existing = binding.existing();
    return (existing == null ? binding.givenKind() : existing.type().kind()) == Kind.JSON;
  }

  @Override
  public boolean isFlattened(String heading, List<String> headings) {
    if (!exists || matches(List.of(heading)) > 0) {
      return false;
    }
    Set<String> named = columnsOf(headings);
    String parent = Names.loose(heading);
    return binder.inOrder().stream()
        .anyMatch(column -> !named.contains(column) && startsWithWords(column, parent));
  }

  private static boolean startsWithWords(String column, String letters) {
    String words = Names.plain(column);
    for (int gap = words.indexOf('_', 1); gap > 0; gap = words.indexOf('_', gap + 1)) {
      if (words.substring(0, gap).replace("_", "").equals(letters)) {
        return true;
      }
    }
    return false;
  }

  private Set<String> columnsOf(List<String> headings) {
    Set<String> columns = new HashSet<>();
    for (Binding binding : bind(headings)) {
      if (binding.existing() != null) {
        columns.add(binding.name());
      }
    }
    return columns;
  }

  private List<Binding> bind(List<String> headings) {
    return binder.bind(new HeadingsOnlySource(headings)).all();
  }
}
