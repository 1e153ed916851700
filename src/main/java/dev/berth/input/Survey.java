package dev.berth.input;

import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.ColumnReader;
import dev.berth.input.value.TypeLadder;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file's first rows, or all of them, to learn its columns and their types. */
final class Survey {
  private static final int SAMPLE_ROWS = 1000;

  /** A file for an existing table has only to show its date order and decimal mark. */
  private static final int SHORT_SAMPLE_ROWS = 20;

  private final Source source;
  private final Binder binder;
  private final long maxRejects;
  private final List<Field> fields = new ArrayList<>();
  private Binder.Bindings bindings;
  private boolean complete;
  private boolean rebound;
  private boolean sawRows;
  private @Nullable Refusal failure;

  private Survey(Source source, Binder binder, long maxRejects) {
    this.source = source;
    this.binder = binder;
    this.maxRejects = maxRejects;
    this.bindings = binder.bind(source);
    adoptBindings();
  }

  /** Reads the first rows, and on for as long as a column has two readings. */
  static Survey ofFirstRows(Source source, Binder binder, long maxRejects) {
    return run(source, binder, maxRejects, false);
  }

  static Survey ofWholeFile(Source source, Binder binder, long maxRejects) {
    return run(source, binder, maxRejects, true);
  }

  private static Survey run(Source source, Binder binder, long maxRejects, boolean whole) {
    Survey survey = new Survey(source, binder, maxRejects);
    survey.read(whole);
    survey.shareDecimalMarks();
    survey.fields.forEach(field -> field.reader().endPass());
    // A later JSON key took over an earlier key's column, so the survey must start again.
    return survey.rebound ? run(source, binder, maxRejects, true) : survey;
  }

  List<Field> fields() {
    return fields;
  }

  Binder.Bindings bindings() {
    return bindings;
  }

  /** Whether there is nothing more to learn: the file has ended, or the load is sure to fail. */
  boolean isComplete() {
    return complete;
  }

  /** Whether the file has a column that the table cannot take. */
  boolean hasSurplus() {
    return fields.stream().anyMatch(field -> field.binding().use() == Binding.Use.REFUSE);
  }

  boolean sawRows() {
    return sawRows;
  }

  /** The flaw that will fail the load, if the survey stopped at one. */
  @Nullable Refusal failure() {
    return failure;
  }

  private void read(boolean whole) {
    boolean infers =
        source.mayGainHeadings() || fields.stream().anyMatch(f -> f.binding().existing() == null);
    long sample = whole ? Long.MAX_VALUE : infers ? SAMPLE_ROWS : SHORT_SAMPLE_ROWS;
    long flawed = 0;
    try (Records records = source.records()) {
      for (long rows = 0; rows < sample || hasOpenColumn(); rows++) {
        if (!records.next()) {
          complete = true;
          return;
        }
        Refusal flaw = records.flaw();
        if (flaw == null ? !learn(records) : ++flawed > maxRejects) {
          failure = flaw == null ? null : records.explain(flaw);
          complete = true;
          return;
        }
      }
    }
  }

  /** Learns from a row, and tells whether to read on. */
  private boolean learn(Records records) {
    sawRows = true;
    if (source.headings().size() > fields.size()) {
      bindings = binder.bind(source);
      adoptBindings();
    }
    Cell[] cells = records.cells();
    boolean hopeful = true;
    for (Field field : fields) {
      if (field.binding().use() != Binding.Use.IGNORE) {
        field.reader().learn(cells[field.index()], records.line());
        hopeful &= !field.reader().isBeyondSettling();
      }
    }
    return hopeful;
  }

  private void adoptBindings() {
    for (int i = 0; i < bindings.all().size(); i++) {
      Binding binding = bindings.all().get(i);
      if (i == fields.size()) {
        TypeLadder ladder = binder.ladder(binding, source.declaredKind(i));
        fields.add(
            new Field(i, binding, new ColumnReader(ladder, binding.rules(), binding.inferred())));
      } else {
        rebound |= !fields.get(i).binding().equals(binding);
      }
    }
  }

  /** A decimal comma in one column makes 1.200 ambiguous in others; a decimal point settles it. */
  private void shareDecimalMarks() {
    boolean point = false;
    for (Field witness : fields) {
      point |= witness.reader().showsDecimalPoint();
    }
    for (Field field : fields) {
      field.reader().heedDecimalPoint(point);
    }
    for (Field witness : fields) {
      if (witness.reader().showsDecimalComma()) {
        fields.forEach(field -> field.reader().heedDecimalCommaIn(witness.binding().name()));
        return;
      }
    }
  }

  private boolean hasOpenColumn() {
    shareDecimalMarks();
    for (Field field : fields) {
      if (field.reader().isOpen()) {
        return true;
      }
    }
    return false;
  }
}
