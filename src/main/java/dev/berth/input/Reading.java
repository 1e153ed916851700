package dev.berth.input;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Source;
import dev.berth.input.value.Plural;
import dev.berth.table.RowSink;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Reject;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One file, or several as one, on the way to one table. The first plan rests on the first rows, so
 * that most files are parsed once, while they still arrive. A row that would have changed it ends
 * the pass with {@link PlanOutgrown}; the next plan rests on the whole file, and is final.
 *
 * <p>For one thread at a time, except {@link #position}.
 */
public final class Reading implements AutoCloseable {
  private final BodyWatch body = new BodyWatch();
  private final OpenFiles files;
  private final ReadOptions options;
  private final Binder binder;
  private final Planner planner;
  private final boolean createsTable;

  private @Nullable Source source;
  private @Nullable Layout layout;
  private boolean outgrown;
  private boolean passed;

  Reading(List<NamedBody> bodies, ReadOptions options, Destination destination, Bounds bounds) {
    this.options = options;
    this.binder = new Binder(options, destination, bounds.jsonDepth());
    this.planner = new Planner(options, destination.table());
    this.createsTable = destination.table() == null;
    this.files = new OpenFiles(bodies, body, options, binder, !createsTable, bounds);
  }

  /** How the file's columns map onto the table's. A plan that alters the table is final. */
  public Plan plan() {
    return body.unwrapping(this::layout).plan();
  }

  /**
   * Reads the whole file from its start, by the current plan. Failures of the body and the sink
   * pass through unchanged.
   *
   * @throws PlanOutgrown at most once for a file
   * @throws Refusal for anything that is wrong with the file
   */
  public Tally copyTo(RowSink sink, Consumer<Reject> rejects) {
    ConversionPass pass =
        body.unwrapping(
            () ->
                new ConversionPass(
                    source(), layout(), options, new BadValues(source(), binder, options)));
    body.startPass();
    try {
      Tally tally = body.unwrapping(() -> pass.run(sink, rejects));
      checkCount(tally, pass.firstReject());
      passed = true;
      return tally;
    } catch (PlanOutgrown e) {
      outgrown = true;
      layout = null;
      throw e;
    }
  }

  /** Has the next plan rest on the whole file, unless the present one has been proved by a pass. */
  public void distrustPlan() {
    if (!passed && layout != null && !layout.isFinal()) {
      outgrown = true;
      layout = null;
    }
  }

  /** The name of the file that the pass has reached, if there are several. */
  public @Nullable String fileName() {
    return files.currentName();
  }

  /** How many of the body's bytes the current pass has consumed. */
  public long position() {
    return body.consumed();
  }

  /** Lets go of what was learnt. Buffers and claims on the heap end with each pass. */
  @Override
  public void close() {
    files.close();
    source = null;
    layout = null;
  }

  private Layout layout() {
    if (layout == null) {
      Layout first = outgrown ? null : firstLayout();
      layout = first != null ? first : layoutOf(survey(true));
    }
    return layout;
  }

  /** The layout that the first rows suggest, or null where only the whole file will do. */
  private @Nullable Layout firstLayout() {
    Survey survey = survey(false);
    if (survey.isComplete()) {
      return layoutOf(survey);
    }
    try {
      Layout first = layoutOf(survey);
      return first.plan().altersTable() ? null : first;
    } catch (Refusal refusal) {
      // What seems to be missing may be the key of a later object.
      if (source().mayGainHeadings() && !survey.hasSurplus()) {
        return null;
      }
      throw refusal;
    }
  }

  private Survey survey(boolean whole) {
    Source file = source();
    body.startPass();
    return whole
        ? Survey.ofWholeFile(file, binder, options.maxRejects)
        : Survey.ofFirstRows(file, binder, options.maxRejects);
  }

  private Layout layoutOf(Survey survey) {
    try {
      return planner.plan(source(), survey);
    } catch (Refusal refusal) {
      // The survey stopped at a broken row, which may be the real cause of this refusal.
      Refusal failure = survey.failure();
      throw failure != null ? failure : advised(refusal);
    }
  }

  private Refusal advised(Refusal refusal) {
    Problem problem = refusal.problem();
    return source()
        .advice()
        .filter(advice -> refusal.code() == Code.SCHEMA_MISMATCH)
        .map(advice -> new Refusal(refusal.code(), advice + " " + problem.detail()))
        .map(advised -> advised.inColumn(problem.column()))
        .orElse(refusal);
  }

  private Source source() {
    if (source == null) {
      source = files.count() == 1 ? files.open(0) : new Concatenation(files, options.allowEmpty);
    }
    return source;
  }

  private void checkCount(Tally tally, @Nullable Reject firstReject) {
    long expected = options.expectRows.orElse(tally.rowsRead());
    if (expected != tally.rowsRead()) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The file holds "
              + Plural.of(tally.rowsRead(), "row")
              + ", but expect_rows is "
              + expected
              + ". Check that the export finished.");
    }
    if (tally.rowsRead() > tally.rowsRejected() || options.allowEmpty) {
      return;
    }
    if (firstReject != null) {
      throw new Refusal(
              Code.MALFORMED_INPUT,
              "The file has no good rows: every row was rejected. Set allow_empty=true if that is"
                  + " meant. The first: "
                  + firstReject.reason())
          .atLine(firstReject.line())
          .inColumn(firstReject.column());
    }
    if (createsTable || options.mode == Mode.REPLACE) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The file has no good rows, so the load would "
              + (createsTable ? "create an empty table" : "empty the table")
              + ". Failed exports look like that. Set allow_empty=true if it is meant.");
    }
  }
}
