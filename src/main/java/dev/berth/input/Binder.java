package dev.berth.input;

import static dev.berth.input.NameMatcher.NO_MATCH;

import dev.berth.input.grid.KnownColumns;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.DateFormat;
import dev.berth.input.value.TypeLadder;
import dev.berth.input.value.ValueRules;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import dev.berth.table.Origin;
import dev.berth.table.Table;
import dev.berth.wire.Code;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a file's headings to the destination's columns, and to the options that name them. */
final class Binder implements KnownColumns {
  private static final int MOST_ADVISED = 10;

  private final ReadOptions options;
  private final NewColumns database;
  private final @Nullable Table table;
  private final List<Column> columns;
  private final List<String> columnNames;
  private final int jsonDepth;

  /**
   * Every heading's binding.
   *
   * @param key the names of the key's columns, some of which the file may lack
   * @param unknown the refusal of an option or a heading whose column is not known, if any
   */
  record Bindings(List<Binding> all, List<String> key, @Nullable Refusal unknown) {}

  Binder(ReadOptions options, Destination destination, int jsonDepth) {
    this.options = options;
    this.database = destination.newColumns();
    this.table = destination.table();
    this.columns = table == null ? List.of() : table.columns();
    this.columnNames = columns.stream().map(Column::name).toList();
    this.jsonDepth = jsonDepth;
  }

  @Override
  public boolean namesAny(List<String> headings) {
    // An empty heading matches column_N by position alone, so it is no evidence of a header.
    List<String> named = headings.stream().filter(heading -> !heading.isBlank()).toList();
    NameMatcher matcher = NameMatcher.of(named, columns, database);
    return named.stream().anyMatch(options.renames::containsKey)
        || IntStream.range(0, named.size()).anyMatch(i -> matcher.columnOf(i) != NO_MATCH);
  }

  @Override
  public List<String> inOrder() {
    return columns.stream()
        .filter(column -> column.fill() != Column.Fill.GENERATED)
        .map(Column::name)
        .toList();
  }

  Bindings bind(Source source) {
    List<String> headings = List.copyOf(source.headings());
    List<Refusal> unknown = new ArrayList<>();
    List<String> renamed = rename(headings, unknown);
    NameMatcher matcher = NameMatcher.of(renamed, columns, database);
    int[] matches = IntStream.range(0, renamed.size()).map(matcher::columnOf).toArray();
    List<String> names = names(renamed, matches);
    Lookup lookup = new Lookup(headings, names, unknown);
    List<String> key = key(lookup);
    IntFunction<Optional<Kind>> kinds = lookup.byField(LoadOption.TYPES, options.types);
    IntFunction<Optional<Kind>> existingKinds = lookup.byField(LoadOption.TYPES, existingTypes());
    IntFunction<Optional<Boolean>> round = lookup.byField(LoadOption.ROUND, options.round);
    IntFunction<Optional<DateFormat>> patterns =
        lookup.byField(LoadOption.DATE_FORMAT, options.dateFormats);
    boolean anyNew = IntStream.of(matches).anyMatch(match -> match == NO_MATCH);
    HeadingHashes hashes = anyNew ? new HeadingHashes(renamed, database) : null;
    List<Binding> all = new ArrayList<>();
    for (int i = 0; i < headings.size(); i++) {
      Column existing = matches[i] == NO_MATCH ? null : columns.get(matches[i]);
      boolean inKey = key.contains(names.get(i));
      ValueRules rules =
          new ValueRules(
              options.nulls,
              options.trim,
              options.decimalComma,
              source.separator(),
              options.percentAsFraction,
              options.dayFirst,
              patterns.apply(i).orElse(null),
              options.firstYear,
              options.zone,
              round.apply(i).isPresent(),
              jsonDepth);
      Kind kind = (existing == null ? kinds : existingKinds).apply(i).orElse(null);
      // Headings are stored in the load's record, so they must be valid text.
      String heading = headings.get(i).replace('\0', '\uFFFD');
      String name = names.get(i);
      String hash = hashes == null || existing != null ? "" : hashes.toRemember(i, name);
      Origin origin = new Origin(kind == null && source.declaredKind(i) == null, hash);
      all.add(
          new Binding(heading, name, existing, use(existing, inKey), inKey, kind, origin, rules));
    }
    refuseGuesses(all, matcher).ifPresent(unknown::add);
    return new Bindings(all, key, unknown.isEmpty() ? null : unknown.get(0));
  }

  private static Optional<Refusal> refuseGuesses(List<Binding> all, NameMatcher matcher) {
    List<Binding> guesses =
        IntStream.range(0, all.size())
            .filter(i -> matcher.isGuess(i) && all.get(i).use() == Binding.Use.LOAD)
            .mapToObj(all::get)
            .toList();
    if (guesses.isEmpty()) {
      return Optional.empty();
    }
    String renames =
        guesses.stream()
            .limit(MOST_ADVISED)
            .map(each -> "rename=" + each.heading() + ":" + each.name())
            .collect(Collectors.joining(" and "));
    return Optional.of(
        new Refusal(
                Code.SCHEMA_MISMATCH,
                "Other headings get the same column name as %s, and the table does not say which one its column %s holds. Name each heading's column. If the file's order is that of the table, set %s"
                    .formatted(Cell.show(guesses.get(0).heading()), guesses.get(0).name(), renames))
            .inColumn(guesses.get(0).name()));
  }

  /** The types that a bound column may have. */
  TypeLadder ladder(Binding binding, @Nullable Kind declared) {
    Function<Kind, ColumnType> types = typesFor(binding);
    Column existing = binding.existing();
    if (existing != null) {
      return ladder(binding, existing, options.widen);
    }
    if (binding.givenKind() != null) {
      return TypeLadder.given(types.apply(binding.givenKind()));
    }
    DateFormat pattern = binding.rules().dateFormat();
    // A pattern for every column says how dates are written, and not that every column has them.
    if (pattern != null && !pattern.equals(options.dateFormats.get(OptionValues.EVERY_COLUMN))) {
      return TypeLadder.formatted(pattern, types);
    }
    return declared != null ? TypeLadder.declared(declared, types) : TypeLadder.inferred(types);
  }

  /** The types that a value of {@code widen} opens to an existing column. */
  TypeLadder ladder(Binding binding, Column existing, ReadOptions.Widen widen) {
    return widen == ReadOptions.Widen.FALSE || options.mode == Mode.DELETE
        ? TypeLadder.kept(existing.type())
        : TypeLadder.widening(existing.type(), typesFor(binding), widen == ReadOptions.Widen.TEXT);
  }

  /** The types that existing columns must have. With new_columns=add, * means the added ones. */
  private Map<String, Kind> existingTypes() {
    Map<String, Kind> types = new HashMap<>(options.types);
    if (options.unknownColumns == ReadOptions.UnknownColumns.ADD) {
      types.remove(OptionValues.EVERY_COLUMN);
    }
    return types;
  }

  private Function<Kind, ColumnType> typesFor(Binding binding) {
    return binding.key() ? database::keyTypeOf : database::typeOf;
  }

  private List<String> rename(List<String> headings, List<Refusal> unknown) {
    if (options.renames.isEmpty()) {
      return headings;
    }
    List<String> renamed = new ArrayList<>(headings);
    Lookup lookup = new Lookup(headings, Names.give(headings, Set.of(), database), unknown);
    options.renames.forEach(
        (from, to) -> lookup.require(LoadOption.RENAME, from).ifPresent(i -> renamed.set(i, to)));
    return renamed;
  }

  private List<String> names(List<String> headings, int[] matches) {
    List<String> names = new ArrayList<>(headings);
    if (IntStream.of(matches).anyMatch(match -> match == NO_MATCH)) {
      Set<String> taken = new HashSet<>();
      columnNames.forEach(name -> taken.add(name.toLowerCase(Locale.ROOT)));
      // Matched headings are left out, so that they cannot cause a suffix on a new column.
      for (int i = 0; i < matches.length; i++) {
        names.set(i, matches[i] == NO_MATCH ? headings.get(i) : "");
      }
      names = new ArrayList<>(Names.give(names, taken, database));
    }
    for (int i = 0; i < matches.length; i++) {
      if (matches[i] != NO_MATCH) {
        names.set(i, columnNames.get(matches[i]));
      }
    }
    return names;
  }

  private List<String> key(Lookup lookup) {
    if (table != null && !options.mode.keyed()) {
      return List.of();
    }
    if (table != null && options.key.isEmpty()) {
      return table.key();
    }
    Set<String> key = new LinkedHashSet<>();
    for (String wanted : options.key) {
      int field = lookup.find(wanted);
      key.add(field == NO_MATCH ? wanted : lookup.names.get(field));
    }
    return List.copyOf(key);
  }

  private Binding.Use use(@Nullable Column existing, boolean inKey) {
    if (options.mode == Mode.DELETE && !inKey) {
      return Binding.Use.IGNORE;
    }
    if (table == null) {
      return Binding.Use.LOAD;
    }
    if (existing != null
        && (existing.fill() != Column.Fill.GENERATED || options.mode == Mode.DELETE)) {
      return Binding.Use.LOAD;
    }
    return switch (options.unknownColumns) {
      case IGNORE -> inKey ? Binding.Use.REFUSE : Binding.Use.IGNORE;
      case ADD ->
          existing == null && options.mode != Mode.DELETE ? Binding.Use.LOAD : Binding.Use.REFUSE;
      case REFUSE -> Binding.Use.REFUSE;
    };
  }

  /** Finds the field that an option means, by its column's name or by its heading. */
  private final class Lookup {
    private final List<String> headings;
    private final List<String> names;
    private final List<Refusal> unknown;

    Lookup(List<String> headings, List<String> names, List<Refusal> unknown) {
      this.headings = headings;
      this.names = names;
      this.unknown = unknown;
    }

    int find(String wanted) {
      int field = names.contains(wanted) ? names.indexOf(wanted) : headings.indexOf(wanted);
      if (field == NO_MATCH) {
        field = NameMatcher.find(wanted, names, database);
      }
      return field != NO_MATCH ? field : NameMatcher.find(wanted, headings, database);
    }

    Optional<Integer> require(LoadOption option, String wanted) {
      int field = find(wanted);
      if (field == NO_MATCH) {
        unknown.add(
            Options.invalid(option, wanted, "for a column of the file: " + Names.listed(headings))
                .inColumn(wanted));
        return Optional.empty();
      }
      return Optional.of(field);
    }

    <T> IntFunction<Optional<T>> byField(LoadOption option, Map<String, T> byName) {
      Map<Integer, T> values = new HashMap<>();
      byName.forEach(
          (name, value) -> {
            if (!name.equals(OptionValues.EVERY_COLUMN)) {
              require(option, name).ifPresent(field -> values.put(field, value));
            }
          });
      T otherwise = byName.get(OptionValues.EVERY_COLUMN);
      return field -> Optional.ofNullable(values.getOrDefault(field, otherwise));
    }
  }
}
