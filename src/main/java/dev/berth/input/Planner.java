package dev.berth.input;

import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Doubt;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Table;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns a survey into a plan, or refuses a set of columns that the table cannot take. */
final class Planner {
  private static final Set<Kind> NUMBERS =
      Set.of(Kind.BIGINT, Kind.DECIMAL, Kind.REAL, Kind.DOUBLE);

  private final ReadOptions options;
  private final @Nullable Table table;

  Planner(ReadOptions options, @Nullable Table table) {
    this.options = options;
    this.table = table;
  }

  Layout plan(Source source, Survey survey) {
    List<Field> fields = survey.fields();
    List<String> key = survey.bindings().key();
    if (options.mode.keyed() && key.isEmpty()) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "mode="
              + options.mode
              + " matches rows by a key, and the table has no primary key. Name the columns with key=…");
    }
    if (fields.isEmpty()) {
      return withoutColumns(source, survey);
    }
    Refusal unknown = survey.bindings().unknown();
    if (unknown != null) {
      throw unknown;
    }
    int kept = fields.size();
    while (kept > 1 && isFiller(fields.get(kept - 1))) {
      kept--;
    }
    List<String> notes = new ArrayList<>(source.notes());
    List<Field> spare = new ArrayList<>(fields.subList(kept, fields.size()));
    fields.stream()
        .filter(field -> isVacant(field) && source.isPlaceholder(field.index()))
        .forEach(spare::add);
    List<Field> loaded =
        select(fields.stream().filter(f -> !spare.contains(f)).toList(), source, notes);
    checkComplete(loaded, key);
    loaded.forEach(field -> checkInEveryFile(source, field, notes));
    loaded.forEach(field -> checkGivenType(field.binding()));
    loaded.forEach(field -> checkDecodable(source, field));
    loaded.forEach(field -> noteDuration(source, field, notes));
    loaded.forEach(field -> settle(source, field));
    List<Field> dropped =
        spare.stream().filter(field -> field.binding().use() != Binding.Use.IGNORE).toList();
    return new Layout(
        planOf(loaded, key, notes), loaded, dropped, fields.size(), survey.isComplete(), notes);
  }

  static Refusal emptyFile() {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The file is empty, as a failed export often is. Set allow_empty=true if that is meant.");
  }

  /** A file that names no columns, such as [], can still stand for no rows of a known table. */
  private Layout withoutColumns(Source source, Survey survey) {
    if (source.isEmpty() && !options.allowEmpty) {
      throw emptyFile();
    }
    if (table == null || survey.sawRows()) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The file names no columns, so there is nothing to load, even with allow_empty. Send a"
              + " header or at least one value.");
    }
    List<String> key = survey.bindings().key();
    List<Column> columns =
        table.columns().stream()
            .filter(column -> column.fill() != Column.Fill.GENERATED)
            .filter(column -> options.mode != Mode.DELETE || key.contains(column.name()))
            .toList();
    List<String> names = columns.stream().map(Column::name).toList();
    checkKey(names, key);
    Plan plan = new Plan(columns, names, key, List.of(), List.of(), List.of());
    return new Layout(plan, List.of(), List.of(), 0, survey.isComplete(), source.notes());
  }

  private static boolean isFiller(Field field) {
    return field.binding().heading().isBlank() && isVacant(field);
  }

  private static boolean isVacant(Field field) {
    Binding binding = field.binding();
    return binding.existing() == null && !binding.key() && !field.reader().hasContent();
  }

  private List<Field> select(List<Field> fields, Source source, List<String> notes) {
    List<Field> loaded = new ArrayList<>();
    List<String> ignored = new ArrayList<>();
    for (Field field : fields) {
      switch (field.binding().use()) {
        case LOAD -> loaded.add(field);
        case IGNORE -> ignored.add(field.binding().heading());
        case REFUSE -> throw unknownColumns(field.binding()).inFile(source.fileWith(field.index()));
      }
    }
    if (!ignored.isEmpty() && options.mode != Mode.DELETE) {
      notes.add(
          "Ignored the file's columns that the table does not take: "
              + Names.listed(ignored)
              + ".");
    }
    return loaded;
  }

  private Refusal unknownColumns(Binding binding) {
    if (binding.existing() != null) {
      return mismatch(
          binding.name(),
          "The database computes the column "
              + binding.name()
              + ", so a file cannot give it. Leave it out, or set new_columns=ignore.");
    }
    // A delete and new_columns=ignore accept unknown columns, but still need the key's.
    boolean neededAsKey =
        options.mode == Mode.DELETE || options.unknownColumns == ReadOptions.UnknownColumns.IGNORE;
    return mismatch(
        binding.heading().isBlank() ? binding.name() : binding.heading().strip(),
        "The table has no column for the file's "
            + Cell.show(binding.heading().isBlank() ? binding.name() : binding.heading())
            + (neededAsKey
                ? ", which key names. Name another with key=…"
                : ". Set " + (options.mayAlter ? "new_columns=add or " : "") + "new_columns=ignore")
            + ", or rename=from:to. Its columns are "
            + Names.listed(tableColumns().stream().map(Column::name).toList())
            + ".");
  }

  private void checkComplete(List<Field> loaded, List<String> key) {
    List<String> names = loaded.stream().map(field -> field.binding().name()).toList();
    checkKey(names, key);
    if (loaded.isEmpty()) {
      throw new Refusal(
          Code.SCHEMA_MISMATCH,
          "None of the file's columns is in the table. Check the table's name, or use rename=from:to.");
    }
    if (options.mode == Mode.DELETE) {
      return;
    }
    Set<String> given = new HashSet<>(names);
    for (Column column : tableColumns()) {
      if (!column.fill().isNull() || given.contains(column.name())) {
        continue;
      }
      String lack = "The file lacks the column " + column.name();
      // An upsert needs no value for the rows that it updates.
      if (!column.nullable() && options.mode != Mode.UPSERT) {
        throw mismatch(
            column.name(),
            lack + ", which needs a value and has no default. Add it, or use rename=from:to.");
      }
      if (options.refuseMissingColumns) {
        throw mismatch(
            column.name(),
            lack
                + (options.mode == Mode.REPLACE ? ", so replace would blank it" : "")
                + ". Add it, or set missing_columns=allow.");
      }
    }
  }

  /** One of several files may lack a column only where loading it alone would store nulls too. */
  private void checkInEveryFile(Source source, Field field, List<String> notes) {
    String file = source.fileWithout(field.index());
    if (file == null) {
      return;
    }
    String name = field.binding().name();
    String lack =
        "The file lacks the column "
            + name
            + ", which "
            + source.fileWith(field.index())
            + " has. ";
    if (field.needsValue()
        || !field.column().fill().isNull()
        || (table != null && options.mode.keyed())) {
      throw mismatch(name, lack + "Add it, or load the files apart.").inFile(file);
    }
    if (options.refuseMissingColumns) {
      throw mismatch(name, lack + "Add it, or set missing_columns=allow.").inFile(file);
    }
    notes.add(
        "Column " + name + ": null in the rows of the files that lack it, such as " + file + ".");
  }

  private static void checkGivenType(Binding binding) {
    Column existing = binding.existing();
    Kind given = binding.givenKind();
    if (existing != null && given != null && given != existing.type().kind()) {
      throw mismatch(
          existing.name(),
          "The option types asks for %s, but the table's column %s is %s. The option changes no existing column: correct it, or leave it out."
              .formatted(given, existing.name(), existing.type().sql()));
    }
  }

  /** Bytes that Berth cannot decode go only into a column that was chosen to hold bytes. */
  private static void checkDecodable(Source source, Field field) {
    String type = source.opaqueType(field.index());
    if (type == null) {
      return;
    }
    Binding binding = field.binding();
    boolean isBytes = source.declaredKind(field.index()) == Kind.BINARY;
    boolean chosen = binding.existing() != null || binding.givenKind() != null;
    if (!isBytes || !chosen || field.reader().type().kind() != Kind.BINARY) {
      throw new Refusal(
              Code.UNSUPPORTED_FORMAT,
              "The file's column %s holds %s, which Berth cannot decode. Export it as JSON or text, or leave it out.%s"
                  .formatted(
                      Cell.show(binding.heading()),
                      type,
                      isBytes
                          ? " To keep its bytes, load it into a binary column: types="
                              + binding.name()
                              + ":binary makes one."
                          : ""))
          .inColumn(binding.name());
    }
  }

  private static void noteDuration(Source source, Field field, List<String> notes) {
    ChronoUnit unit = source.durationUnit(field.index());
    if (unit != null && NUMBERS.contains(field.reader().type().kind())) {
      String name = TimeUnit.of(unit).name().toLowerCase(Locale.ROOT);
      notes.add(
          "Column " + field.binding().name() + ": stored durations as numbers of " + name + ".");
    }
  }

  private static void checkKey(List<String> names, List<String> key) {
    for (String name : key) {
      if (!names.contains(name)) {
        throw mismatch(
            name, "The file lacks the key column " + name + ". Add it, or name another with key=…");
      }
    }
  }

  private static void settle(Source source, Field field) {
    Doubt doubt = field.reader().settle();
    if (doubt != null) {
      String name = field.binding().name();
      throw new Refusal(
              Code.INVALID_VALUE,
              "Line "
                  + doubt.line()
                  + ", column "
                  + name
                  + ": with "
                  + doubt.value()
                  + " the column has two readings, and its other values do not settle which. "
                  + doubt.advice())
          .atLine(doubt.line())
          .inColumn(name)
          .inFile(fileOf(doubt, source, field.index()));
    }
  }

  /** A column remembers only the line and the value, so several files are searched for them. */
  private static @Nullable String fileOf(Doubt doubt, Source source, int field) {
    if (source.fileWith(field) == null) {
      return null;
    }
    try (Records records = source.records()) {
      while (records.next()) {
        if (records.line() == doubt.line()
            && records.flaw() == null
            && records.cells()[field].shown().equals(doubt.value())) {
          return records.file();
        }
      }
    }
    return null;
  }

  private Plan planOf(List<Field> loaded, List<String> key, List<String> notes) {
    List<Column> columns = new ArrayList<>();
    List<Column> added = new ArrayList<>();
    List<Column> widened = new ArrayList<>();
    for (Field field : loaded) {
      Column column = field.column();
      Column existing = field.binding().existing();
      columns.add(column);
      if (existing == null && table != null) {
        added.add(column);
        notes.add("Added the column " + column.name() + " as " + column.type().kind() + ".");
      } else if (existing != null && !existing.equals(column)) {
        widened.add(column);
        boolean becomesText =
            column.type().kind() == Kind.TEXT && existing.type().kind() != Kind.TEXT;
        notes.add(
            "Widened the column "
                + column.name()
                + " from "
                + existing.type().sql()
                + " to "
                + column.type().sql()
                + (becomesText ? ", as widen=text allows: all its values are now text." : "."));
      }
    }
    List<String> sources = loaded.stream().map(field -> field.binding().heading()).toList();
    return new Plan(
        List.copyOf(columns),
        sources,
        key,
        List.copyOf(added),
        List.copyOf(widened),
        declared(loaded, notes));
  }

  /** A sender who may not alter the table declares a column for its own load only. */
  private List<Column> declared(List<Field> loaded, List<String> notes) {
    List<Column> declared = new ArrayList<>();
    for (Field field : loaded) {
      Column existing = field.binding().existing();
      if (existing != null
          && existing.isInferredNumber()
          && field.binding().givenKind() != null
          && options.mayAlter
          && options.mode != Mode.DELETE) {
        declared.add(field.column());
        notes.add("Declared the column " + existing.name() + " a number, for later loads too.");
      }
    }
    return List.copyOf(declared);
  }

  private List<Column> tableColumns() {
    return table == null ? List.of() : table.columns();
  }

  private static Refusal mismatch(String column, String detail) {
    return new Refusal(Code.SCHEMA_MISMATCH, detail).inColumn(column);
  }
}
