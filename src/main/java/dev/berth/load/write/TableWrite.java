package dev.berth.load.write;

import static java.util.Objects.requireNonNull;

import dev.berth.database.Change;
import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Merge;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.input.Plan;
import dev.berth.input.Reading;
import dev.berth.input.Tally;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.Outcome;
import dev.berth.load.attempt.Part;
import dev.berth.table.Column;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a part's files into one table under one plan, in its load's mode. It commits nothing. */
final class TableWrite {
  private final Dialect dialect;
  private final Session session;
  private final Part part;
  private final LoadSpec spec;
  private final Plan plan;
  private final Feed feed;
  private final CascadeRule cascades;
  private final int number;
  private final List<String> notes = new ArrayList<>();
  private Tally tally = new Tally(0, 0, List.of());
  private StandInIds standInIds = StandInIds.NONE;
  private long stagedKeys;
  private long loaded;
  private boolean created;
  private @Nullable Merge merge;
  private @Nullable WriteTarget stage;
  private Runnable restoreIdentity = () -> {};

  /** {@code number} tells the writes of one transaction apart. */
  TableWrite(
      Dialect dialect,
      Session session,
      Part part,
      Reading reading,
      CascadeRule cascades,
      int number) {
    this.dialect = dialect;
    this.session = session;
    this.part = part;
    this.spec = part.spec();
    this.plan = reading.plan();
    this.feed = new Feed(part, reading, plan);
    this.cascades = cascades;
    this.number = number;
  }

  Part part() {
    return part;
  }

  LoadSpec spec() {
    return spec;
  }

  Plan plan() {
    return plan;
  }

  /** Reads the whole file, and writes nothing. */
  void check() {
    tally = feed.into(row -> {});
  }

  /** After {@link #check}: all that a dry run can do where a table would be altered. */
  void countAsLoaded() {
    loaded = goodRows();
    notes.add("The table's constraints were not checked, since a dry run alters no column.");
  }

  /**
   * For an existing table: makes the stage, and asks the database what the writing needs to know.
   */
  void prepare(Table table, IdLimits idLimits) {
    createStage(table.name());
    if (spec.mode() == Mode.DELETE) {
      return;
    }
    if (!spec.sender().mayAlter()) {
      feed.limitIds(idLimits);
    }
    if (spec.dryRun()) {
      restoreIdentity = dialect.rememberIdentity(session, table.name());
      standInIds = StandInIds.of(session, dialect.quoting(), table, plan);
    }
  }

  /** The part of a replace or a delete that takes rows from an existing table. */
  void removeRows(Function<WriteTarget, RowWriter> writers) {
    TableName table = spec.table();
    switch (spec.mode()) {
      case APPEND, UPSERT -> {}
      case REPLACE -> {
        Change all =
            new Change(
                table, Change.Operation.DELETE_ALL, dialect.quoting().of(table) + " t", List.of());
        deletion(table).run(all, () -> dialect.deleteAll(session, table));
      }
      case DELETE -> delete(stage(writers));
    }
  }

  /** The part that adds rows to an existing table, or updates them. */
  void addRows(Function<WriteTarget, RowWriter> writers) {
    switch (spec.mode()) {
      case APPEND, REPLACE -> append(spec.table(), writers);
      case UPSERT -> upsert(stage(writers));
      case DELETE -> {}
    }
  }

  void intoNew(TableName table, Function<WriteTarget, RowWriter> writers) {
    created = true;
    createStage(table);
    if (spec.mode().keyed()) {
      // No update: a table that is published for replication refuses one until it has its key.
      loaded = stage(writers).insertUnlisted(Map.of(), "");
    } else {
      append(table, writers);
    }
  }

  void advanceIdentities() {
    if (spec.mode() != Mode.DELETE) {
      feed.largestIds()
          .forEach((column, id) -> dialect.advanceIdentity(session, spec.table(), column, id));
    }
  }

  Outcome outcome() {
    List<String> all = new ArrayList<>(tally.notes());
    all.addAll(notes);
    all.addAll(cascades.notes());
    List<Load.Column> columns =
        IntStream.range(0, plan.columns().size()).mapToObj(this::column).toList();
    return new Outcome(
        tally.rowsRead(), loaded, tally.rowsRejected(), created, columns, all, feed.preview());
  }

  /** Once the transaction has ended: clears up what outlives it. Never fails. */
  void clearUp() {
    if (merge != null) {
      session.tidy(merge::dropStage);
    }
    session.tidy(restoreIdentity);
  }

  private void append(TableName table, Function<WriteTarget, RowWriter> writers) {
    loaded =
        copy(new WriteTarget(table, standInIds.after(plan.columns()), false), standInIds, writers);
    noteSkipped(goodRows() - loaded);
  }

  private void upsert(Merge staged) {
    Upsert upsert =
        new Upsert(staged, plan.key(), dialect.interceptors(session, spec.table()), cascades);
    long skipped = upsert.run(stagedKeys, standInIds.starts());
    loaded = stagedKeys - skipped;
    noteSkipped(skipped);
  }

  private void delete(Merge keys) {
    Deletion deletion = deletion(spec.table());
    long absent = stagedKeys - keys.countUnlisted();
    loaded = deletion.run(keys.deletion(), keys::deleteMatched);
    deletion.checkAbsent(keys.deletion(), absent);
    if (absent > 0) {
      notes.add(absent + " of the keys matched no row.");
    }
  }

  private Deletion deletion(TableName table) {
    return new Deletion(dialect, session, dialect.interceptors(session, table), cascades);
  }

  private void createStage(TableName table) {
    if (spec.mode().keyed()) {
      merge = dialect.merge(session, table, plan.columns(), plan.key(), number);
      stage = merge.createStage();
    }
  }

  /** Stages the last row of each key. */
  private Merge stage(Function<WriteTarget, RowWriter> writers) {
    Merge staging = requireNonNull(merge);
    long rows = copy(requireNonNull(stage), StandInIds.NONE, writers);
    long superseded = staging.dropSuperseded();
    if (superseded > 0) {
      notes.add(superseded + " of the rows gave way to a later row with the same key.");
    }
    stagedKeys = rows - superseded;
    return staging;
  }

  private void noteSkipped(long rows) {
    if (rows > 0) {
      notes.add("The table's triggers kept back or rerouted " + rows + " of the rows.");
    }
  }

  private long copy(WriteTarget target, StandInIds ids, Function<WriteTarget, RowWriter> writers) {
    try (RowWriter writer = writers.apply(target)) {
      tally = feed.into(ids.numbering(plan.columns().size(), writer));
      return writer.finish();
    } catch (DatabaseException e) {
      boolean aboutRow = e.is(Code.INVALID_VALUE) || e.is(Code.CONSTRAINT_VIOLATION);
      OptionalLong line =
          aboutRow && e.fault().row() > 0 ? feed.lineOf(e.fault().row()) : OptionalLong.empty();
      throw line.isEmpty() ? e : e.atLine(line.getAsLong(), feed.fileName());
    }
  }

  private long goodRows() {
    return tally.rowsRead() - tally.rowsRejected();
  }

  private Load.Column column(int i) {
    Column column = plan.columns().get(i);
    return new Load.Column(column.name(), column.type().label(), plan.sources().get(i));
  }
}
