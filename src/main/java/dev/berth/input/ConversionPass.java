package dev.berth.input;

import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.ColumnReader;
import dev.berth.input.value.Fault;
import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import dev.berth.table.RowSink;
import dev.berth.wire.Code;
import dev.berth.wire.Ellipsis;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Reject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a file that converts its rows by a plan. */
final class ConversionPass {
  /** How much of a rejected row is kept. As JSON, a control character takes six bytes. */
  private static final int REJECT_CHARACTERS = 100_000;

  private final Source source;
  private final Layout layout;
  private final ReadOptions options;
  private final BadValues badValues;
  private final Row row;

  // The loaded fields' properties as parallel arrays, for the inner loop's speed.
  private final ColumnReader[] readers;
  private final int[] indexes;
  private final boolean[] needsValue;

  private long read;
  private long rejected;
  private @Nullable Reject firstReject;

  ConversionPass(Source source, Layout layout, ReadOptions options, BadValues badValues) {
    this.source = source;
    this.layout = layout;
    this.options = options;
    this.badValues = badValues;
    int width = layout.loaded().size();
    row = new Row(width);
    readers = new ColumnReader[width];
    indexes = new int[width];
    needsValue = new boolean[width];
    for (int i = 0; i < width; i++) {
      Field field = layout.loaded().get(i);
      readers[i] = field.reader();
      indexes[i] = field.index();
      needsValue[i] = field.needsValue();
      readers[i].startPass();
    }
  }

  Tally run(RowSink sink, Consumer<Reject> rejects) {
    try (Records records = source.records()) {
      try {
        copy(records, sink, rejects);
      } catch (Refusal refusal) {
        throw refusal.inFile(records.file());
      }
    } finally {
      Stream.of(readers).forEach(ColumnReader::endPass);
    }
    List<String> notes = new ArrayList<>(layout.notes());
    layout.loaded().forEach(field -> field.reader().addNotes(field.binding().name(), notes));
    return new Tally(read, rejected, List.copyOf(notes));
  }

  private void copy(Records records, RowSink sink, Consumer<Reject> rejects) {
    while (records.next()) {
      read++;
      Refusal refusal = records.flaw();
      if (refusal == null) {
        refusal = convert(records.cells(), records.line());
      }
      if (refusal == null) {
        sink.accept(row);
      } else {
        rejects.accept(reject(refusal, records));
      }
    }
  }

  @Nullable Reject firstReject() {
    return firstReject;
  }

  /**
   * Fills the row, or returns its first fault. Every cell is read, since any may bear on the plan.
   */
  private @Nullable Refusal convert(Cell[] cells, long line) {
    if (!layout.isFinal()) {
      checkForNewColumns(cells);
    }
    row.setLine(line);
    Refusal refusal = null;
    for (int i = 0; i < readers.length; i++) {
      ColumnReader reader = readers[i];
      Cell cell = cells[indexes[i]];
      Fault fault = reader.read(cell, row, i);
      if ((fault != null || reader.conventionChanged()) && !layout.isFinal()) {
        fault = reconsider(i, cell, line);
      }
      if (fault == null && needsValue[i] && row.isNull(i)) {
        fault = Fault.MISSING;
      }
      if (fault != null && refusal == null) {
        refusal = badValues.describe(fault, layout.loaded().get(i), cell, line);
      }
    }
    return refusal;
  }

  private void checkForNewColumns(Cell[] cells) {
    if (source.headings().size() > layout.width()) {
      throw new PlanOutgrown();
    }
    for (int i = 0; i < layout.dropped().size(); i++) {
      if (!cells[layout.dropped().get(i).index()].isBlank()) {
        throw new PlanOutgrown();
      }
    }
  }

  /** Lets a column learn from a value that did not fit, and reads it again if the plan stands. */
  private @Nullable Fault reconsider(int column, Cell cell, long line) {
    ColumnReader reader = readers[column];
    ColumnType planned = reader.type();
    reader.learn(cell, line);
    if (reader.conventionChanged() || !reader.type().equals(planned)) {
      throw new PlanOutgrown();
    }
    Fault fault = reader.read(cell, row, column);
    // 1.200 may yet turn out to be an integer, if a later row has a decimal comma.
    if (fault != null && fault.isOfFraction() && reader.presumesDecimalPoint()) {
      throw new PlanOutgrown();
    }
    return fault;
  }

  private Reject reject(Refusal refusal, Records records) {
    if (refusal.code() == Code.TOO_LARGE) {
      throw refusal;
    }
    if (options.maxRejects == 0) {
      throw records.explain(refusal);
    }
    Problem problem = refusal.problem();
    if (++rejected > options.maxRejects) {
      throw records.explain(
          new Refusal(
                  refusal.code(),
                  "There are more bad rows than max_rejects="
                      + options.maxRejects
                      + " allows. "
                      + problem.detail())
              .atLine(records.line())
              .inColumn(problem.column()));
    }
    // Rejects are stored as text, which cannot hold the NUL that some are rejected for.
    String text =
        Ellipsis.atEnd(records.text(REJECT_CHARACTERS), REJECT_CHARACTERS).replace('\0', '\uFFFD');
    Reject reject =
        new Reject(records.file(), records.line(), problem.column(), problem.detail(), text);
    if (firstReject == null) {
      firstReject = reject;
    }
    return reject;
  }
}
