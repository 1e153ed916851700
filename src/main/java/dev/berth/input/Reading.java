package dev.berth.input;

import dev.berth.input.csv.CsvSource;
import dev.berth.input.json.JsonOptions;
import dev.berth.input.json.JsonSource;
import dev.berth.input.parquet.ParquetSource;
import dev.berth.input.pgtext.PgText;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import dev.berth.input.value.Plural;
import dev.berth.table.RowSink;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Reject;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One file on its way to one table. The first plan rests on the first rows, so that most files are
 * parsed once, while they still arrive. A row that would have changed it ends the pass with {@link
 * PlanOutgrown}; the next plan rests on the whole file, and is final.
 *
 * <p>For one thread at a time, except {@link #position}.
 */
public final class Reading implements AutoCloseable {
  private final WatchedBody body;
  private final ReadOptions options;
  private final Bounds bounds;
  private final Binder binder;
  private final Planner planner;
  private final boolean createsTable;

  private @Nullable Contents contents;
  private @Nullable Source source;
  private @Nullable Layout layout;
  private boolean outgrown;

  Reading(Body body, ReadOptions options, Destination destination, Bounds bounds) {
    this.body = new WatchedBody(body);
    this.options = options;
    this.bounds = bounds;
    this.binder = new Binder(options, destination, bounds.jsonDepth());
    this.planner = new Planner(options, destination.table());
    this.createsTable = destination.table() == null;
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
    Pass pass =
        body.unwrapping(
            () -> new Pass(source(), layout(), options, new BadValues(source(), binder, options)));
    body.startPass();
    try {
      Tally tally = body.unwrapping(() -> pass.run(sink, rejects));
      checkCount(tally, pass.firstReject());
      return tally;
    } catch (PlanOutgrown e) {
      outgrown = true;
      layout = null;
      throw e;
    }
  }

  /** How many of the body's bytes the current pass has consumed. */
  public long position() {
    return body.consumed();
  }

  /** Lets go of what was learnt. Buffers and claims on the heap end with each pass. */
  @Override
  public void close() {
    if (contents != null) {
      contents.close();
      contents = null;
    }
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
      // The survey stopped at a broken row, and the rest might have answered this.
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
      if (contents == null) {
        contents = Contents.of(body, options, bounds);
      }
      source = open(contents);
    }
    return source;
  }

  private Source open(Contents given) {
    Text text = given.text();
    Format format = Format.of(text, options.format);
    if (format != Format.JSON && format != Format.NDJSON && options.json.reshapes()) {
      // JSON that is empty or under a comment only passes for CSV.
      if (options.format == null
          && (text.head().isBlank() || WrappedJson.find(text.head()) != null)) {
        return openJson(text, options.json);
      }
      throw Contents.needless(options.json.flatten() ? "flatten" : "records", "a JSON file");
    }
    return switch (format) {
      case CSV -> openCsv(text);
      case TSV ->
          CsvSource.open(text, options.csv().orDelimiter("\t"), options.grid(), binder, bounds);
      case PGTEXT -> PgText.source(text, options.csv().delimiter(), options.grid(), binder, bounds);
      case JSON -> openJson(text, options.json);
      case NDJSON -> openJson(text, options.json.asNdjson());
      case PARQUET -> new ParquetSource(given.file(), bounds);
      case XLSX -> given.sheet(binder);
    };
  }

  private Source openCsv(Text text) {
    Supplier<Source> csv =
        () -> CsvSource.open(text, options.csv(), options.grid(), binder, bounds);
    WrappedJson json = options.format == null ? WrappedJson.find(text.head()) : null;
    return json == null ? csv.get() : json.unlessBroken(csv);
  }

  private Source openJson(Text text, JsonOptions how) {
    Integer footer = options.grid().skipFooter();
    if (footer != null && footer > 0) {
      throw Contents.needless("skip_footer", "CSV or a workbook");
    }
    // With max_rejects, a comment line may be set aside like any other bad row.
    WrappedJson json = options.maxRejects == 0 ? WrappedJson.find(text.head()) : null;
    if (json != null) {
      throw json.refusal();
    }
    return new JsonSource(text, how, new JsonTarget(binder, options, !createsTable), bounds);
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
