package dev.berth.load;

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

/** Writes one file into one table under one plan, in its load's mode. It commits nothing. */
final class Write implements AutoCloseable {
  private final Dialect dialect;
  private final Session session;
  private final Job job;
  private final Plan plan;
  private final Feed feed;
  private final CascadeRule cascades;
  private final Function<WriteTarget, RowWriter> writers;
  private final List<String> notes = new ArrayList<>();
  private Tally tally = new Tally(0, 0, List.of());
  private long stagedKeys;
  private long loaded;
  private boolean created;
  private @Nullable Merge merge;
  private Runnable restoreIdentity = () -> {};

  Write(
      Dialect dialect,
      Session session,
      Job job,
      Reading reading,
      Plan plan,
      Rights rights,
      Function<WriteTarget, RowWriter> writers) {
    this.writers = writers;
    this.dialect = dialect;
    this.session = session;
    this.job = job;
    this.plan = plan;
    this.feed = new Feed(job, reading, plan);
    this.cascades = new CascadeRule(dialect.cascades(session), job.order(), rights);
  }

  /** Reads the whole file, and writes nothing. */
  void check() {
    tally = feed.into(row -> {});
  }

  /** All that a dry run can do for a plan that alters the table. */
  void onlyCheck() {
    check();
    loaded = goodRows();
    notes.add("The table's constraints were not checked, since a dry run alters no column.");
  }

  void intoExisting(Table table, IdLimits idLimits) {
    if (!job.order().sender().mayAlter() && job.order().mode() != Mode.DELETE) {
      feed.limitIds(idLimits);
    }
    TableName name = table.name();
    StandInIds ids = StandInIds.NONE;
    if (job.order().dryRun() && job.order().mode() != Mode.DELETE) {
      restoreIdentity = dialect.rememberIdentity(session, name);
      ids = StandInIds.of(session, dialect.quoting(), table, plan);
    }
    switch (job.order().mode()) {
      case APPEND -> append(name, ids);
      case REPLACE -> {
        Change all =
            new Change(
                name, Change.Operation.DELETE_ALL, dialect.quoting().of(name) + " t", List.of());
        deletion(name).run(all, () -> dialect.deleteAll(session, name));
        append(name, ids);
      }
      case UPSERT -> upsert(name, ids);
      case DELETE -> delete(name);
    }
  }

  void intoNew(TableName table) {
    created = true;
    if (job.order().mode().keyed()) {
      // No update: a table that is published for replication refuses one until it has its key.
      loaded = stage(table).insertUnlisted(Map.of(), "");
    } else {
      append(table, StandInIds.NONE);
    }
  }

  Job job() {
    return job;
  }

  Map<Column, Long> largestIds() {
    return job.order().mode() == Mode.DELETE ? Map.of() : feed.largestIds();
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

  /** Ends the transaction if it is still open, and clears up what outlives it. Never fails. */
  @Override
  public void close() {
    session.tidy(session::rollback);
    if (merge != null) {
      session.tidy(merge::dropStage);
    }
    session.tidy(restoreIdentity);
  }

  private void append(TableName table, StandInIds ids) {
    loaded = copy(new WriteTarget(table, ids.after(plan.columns()), false), ids);
    noteSkipped(goodRows() - loaded);
  }

  private void upsert(TableName table, StandInIds ids) {
    Upsert upsert =
        new Upsert(stage(table), plan.key(), dialect.interceptors(session, table), cascades);
    long skipped = upsert.run(stagedKeys, ids.starts());
    loaded = stagedKeys - skipped;
    noteSkipped(skipped);
  }

  private void delete(TableName table) {
    Merge keys = stage(table);
    Deletion deletion = deletion(table);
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

  /** Stages the last row of each key. */
  private Merge stage(TableName table) {
    Merge staging = dialect.merge(session, table, plan.columns(), plan.key());
    merge = staging;
    long rows = copy(staging.createStage(), StandInIds.NONE);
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

  private long copy(WriteTarget target, StandInIds ids) {
    try (RowWriter writer = writers.apply(target)) {
      tally = feed.into(ids.numbering(plan.columns().size(), writer));
      return writer.finish();
    } catch (DatabaseException e) {
      boolean aboutRow = e.is(Code.INVALID_VALUE) || e.is(Code.CONSTRAINT_VIOLATION);
      OptionalLong line =
          aboutRow && e.fault().row() > 0 ? feed.lineOf(e.fault().row()) : OptionalLong.empty();
      throw line.isEmpty() ? e : e.atLine(line.getAsLong());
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
