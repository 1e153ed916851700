package dev.berth.input;

import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.table.Kind;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.text.Normalizer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Several files as one. Each has its own format, layout and header, and its columns are found by
 * their headings, in any order. A column that a file lacks is null in its rows.
 */
final class Concatenation implements Source {
  /** Thousands of files may each have a note, and mostly the same one. */
  private static final int MOST_NOTES = 20;

  /** What the files that have a column say about it. */
  private static final class Shared {
    private final int firstFile;
    private final BitSet files = new BitSet();
    private final @Nullable ChronoUnit unit;
    private final Set<Kind> declared = EnumSet.noneOf(Kind.class);
    private boolean inUntypedFile;
    private @Nullable String opaqueType;
    private boolean placeholder = true;

    Shared(int firstFile, @Nullable ChronoUnit unit) {
      this.firstFile = firstFile;
      this.unit = unit;
    }

    /**
     * Declared text is never read as anything else. Of other kinds that differ, the values decide.
     */
    @Nullable Kind kind() {
      if (declared.contains(Kind.TEXT)) {
        return Kind.TEXT;
      }
      return inUntypedFile || declared.size() != 1 ? null : declared.iterator().next();
    }
  }

  private final OpenFiles files;
  private final List<String> headings = new ArrayList<>();
  private final List<Shared> columns = new ArrayList<>();
  private final Map<String, List<Integer>> fieldsByForm = new HashMap<>();

  /** The files that name all their columns at the start, unlike JSON. */
  private final BitSet withHeader = new BitSet();

  private final Set<String> separators = new HashSet<>();
  private final List<String> notes = new ArrayList<>();
  private boolean mayGainHeadings;
  private Optional<String> advice = Optional.empty();

  Concatenation(OpenFiles files, boolean allowEmpty) {
    this.files = files;
    notes.add("Read " + files.count() + " files.");
    Set<String> noted = new HashSet<>();
    for (int file = 0; file < files.count(); file++) {
      try {
        Source source = files.open(file);
        meet(file, source, allowEmpty);
        for (String note : source.notes()) {
          if (noted.size() < MOST_NOTES && noted.add(note)) {
            notes.add(files.name(file) + ": " + note);
          }
        }
      } catch (Refusal refusal) {
        throw refusal.inFile(files.name(file));
      }
    }
  }

  @Override
  public List<String> headings() {
    return headings;
  }

  @Override
  public Records records() {
    return new ConcatenatedRecords();
  }

  @Override
  public boolean mayGainHeadings() {
    return mayGainHeadings;
  }

  @Override
  public @Nullable Kind declaredKind(int field) {
    return columns.get(field).kind();
  }

  @Override
  public @Nullable String opaqueType(int field) {
    return columns.get(field).opaqueType;
  }

  @Override
  public @Nullable ChronoUnit durationUnit(int field) {
    return columns.get(field).unit;
  }

  /** If the files' separators differ, the one under which decimal marks are most ambiguous. */
  @Override
  public String separator() {
    return separators.contains(";")
        ? ";"
        : separators.stream()
            .filter(each -> !each.equals(","))
            .min(Comparator.naturalOrder())
            .orElse(separators.isEmpty() ? "" : ",");
  }

  @Override
  public boolean isPlaceholder(int field) {
    return columns.get(field).placeholder;
  }

  @Override
  public Optional<String> advice() {
    return advice;
  }

  @Override
  public String fileWith(int field) {
    return files.name(columns.get(field).firstFile);
  }

  @Override
  public @Nullable String fileWithout(int field) {
    BitSet lacking = (BitSet) withHeader.clone();
    lacking.andNot(columns.get(field).files);
    return lacking.isEmpty() ? null : files.name(lacking.nextSetBit(0));
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  private void meet(int file, Source source, boolean allowEmpty) {
    if (source.isEmpty()) {
      if (!allowEmpty) {
        throw Planner.emptyFile();
      }
      return;
    }
    int known = headings.size();
    int[] fields = align(file, source);
    if (known > 0 && fields.length > 0 && IntStream.of(fields).allMatch(field -> field >= known)) {
      throw new Refusal(
          Code.SCHEMA_MISMATCH,
          "The file has none of the columns of the files before it, which are %s. Leave it out, or set header=false if the files have no header."
              .formatted(Names.listed(headings.subList(0, known))));
    }
    withHeader.set(file, !source.mayGainHeadings());
    mayGainHeadings |= source.mayGainHeadings();
    advice = advice.or(source::advice);
    if (!source.separator().isEmpty()) {
      separators.add(source.separator());
    }
  }

  /** Maps a file's headings to the combined columns, adding those that are new. */
  private int[] align(int file, Source source) {
    List<String> own = source.headings();
    int[] fields = new int[own.size()];
    Arrays.fill(fields, -1);
    BitSet taken = new BitSet();
    for (boolean exactly : new boolean[] {true, false}) {
      for (int i = 0; i < fields.length; i++) {
        for (int field : fieldsByForm.getOrDefault(form(own.get(i)), List.of())) {
          if (fields[i] < 0
              && !taken.get(field)
              && (!exactly || headings.get(field).equals(own.get(i)))) {
            fields[i] = field;
            taken.set(field);
          }
        }
      }
    }
    // In a file with types, a column without one holds only nulls, and so fits any other's.
    boolean untyped =
        IntStream.range(0, fields.length).allMatch(i -> source.declaredKind(i) == null);
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] < 0) {
        fields[i] = headings.size();
        fieldsByForm.computeIfAbsent(form(own.get(i)), form -> new ArrayList<>()).add(fields[i]);
        headings.add(own.get(i));
        columns.add(new Shared(file, source.durationUnit(i)));
      }
      share(columns.get(fields[i]), file, source, i);
      columns.get(fields[i]).inUntypedFile |= untyped;
    }
    if (headings.size() > files.bounds().columns()) {
      throw files.bounds().tooManyColumns(1);
    }
    return fields;
  }

  private void share(Shared column, int file, Source source, int own) {
    if (column.unit != source.durationUnit(own)) {
      throw new Refusal(
          Code.SCHEMA_MISMATCH,
          "The column %s counts durations in another unit than in %s. Load the files apart."
              .formatted(Cell.show(source.headings().get(own)), files.name(column.firstFile)));
    }
    column.files.set(file);
    Kind kind = source.declaredKind(own);
    if (kind != null) {
      column.declared.add(kind == Kind.REAL ? Kind.DOUBLE : kind);
    }
    column.opaqueType = column.opaqueType != null ? column.opaqueType : source.opaqueType(own);
    column.placeholder &= source.isPlaceholder(own);
  }

  /** Headings that differ only in case or word separators are the same column. */
  private static String form(String heading) {
    return Normalizer.normalize(heading, Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\\s_-]", "");
  }

  /** One pass over all the files. */
  private final class ConcatenatedRecords implements Records {
    private final Cell absent = new Cell();
    private int file = -1;
    private @Nullable Source source;
    private @Nullable Records records;
    private int[] fields = new int[0];
    private Cell[] cells = new Cell[0];

    @Override
    public boolean next() {
      try {
        while (records == null || !records.next()) {
          close();
          if (file + 1 == files.count()) {
            return false;
          }
          source = files.open(++file);
          records = source.records();
          realign(source);
        }
        if (source != null && source.headings().size() > fields.length) {
          realign(source);
        }
        return true;
      } catch (Refusal refusal) {
        throw refusal.inFile(file());
      }
    }

    @Override
    public long line() {
      return current().line();
    }

    @Override
    public String file() {
      return files.name(file);
    }

    @Override
    public Cell[] cells() {
      Cell[] own = current().cells();
      for (int i = 0; i < fields.length; i++) {
        cells[fields[i]] = own[i];
      }
      return cells;
    }

    @Override
    public @Nullable Refusal flaw() {
      return current().flaw();
    }

    @Override
    public Refusal explain(Refusal refusal) {
      return current().explain(refusal).inFile(file());
    }

    @Override
    public String text(int characters) {
      return current().text(characters);
    }

    @Override
    public void close() {
      if (records != null) {
        records.close();
        records = null;
      }
    }

    private void realign(Source open) {
      fields = align(file, open);
      cells = new Cell[headings.size()];
      Arrays.fill(cells, absent);
    }

    private Records current() {
      return Objects.requireNonNull(records);
    }
  }
}
