package dev.berth.load;

import dev.berth.database.Cascades;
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
import dev.berth.wire.Refusal;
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
  private final Function<WriteTarget, RowWriter> writers;
  private final List<String> notes = new ArrayList<>();
  private Tally tally = new Tally(0, 0, List.of());
  private long loaded;
  private boolean created;
  private @Nullable Merge merge;
  private Runnable restoreIdentity = () -> {};

  Write(Dialect dialect, Session session, Job job, Reading reading, Plan plan) {
    this(dialect, session, job, reading, plan, target -> dialect.writer(session, target));
  }

  Write(
      Dialect dialect,
      Session session,
      Job job,
      Reading reading,
      Plan plan,
      Function<WriteTarget, RowWriter> writers) {
    this.writers = writers;
    this.dialect = dialect;
    this.session = session;
    this.job = job;
    this.plan = plan;
    this.feed = new Feed(job, reading, plan);
  }

  void intoExisting(Table table) {
    if (job.order().mode() == Mode.REPLACE) {
      refuseCascade(table.name());
    }
    if (plan.altersTable()) {
      // Not every database can roll an ALTER back, so the whole file passes its checks first.
      tally = feed.into(row -> {});
      loaded = goodRows();
      if (job.order().dryRun()) {
        notes.add("The table's constraints were not checked, since a dry run alters no column.");
        return;
      }
      alter(table.name());
    }
    if (job.order().mode() == Mode.REPLACE) {
      dialect.deleteAll(session, table.name());
    }
    if (job.order().dryRun()) {
      restoreIdentity = dialect.rememberIdentity(session, table.name());
    }
    rows(
        table.name(),
        job.order().dryRun()
            ? StandInIds.of(session, dialect.quoting(), table, plan)
            : StandInIds.NONE);
  }

  void intoNew(TableName hidden) {
    created = true;
    rows(hidden, StandInIds.NONE);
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

  private void rows(TableName table, StandInIds ids) {
    Mode mode = job.order().mode();
    if (!mode.keyed()) {
      loaded = copy(new WriteTarget(table, ids.after(plan.columns()), false), ids);
      if (loaded < goodRows()) {
        notes.add(
            "The table's triggers kept back or rerouted "
                + (goodRows() - loaded)
                + " of the rows.");
      }
      return;
    }
    merge = dialect.merge(session, table, plan.columns(), plan.key());
    long staged = copy(merge.createStage(), StandInIds.NONE);
    long superseded = merge.dropSuperseded();
    if (mode == Mode.DELETE) {
      loaded = merge.deleteMatched();
      return;
    }
    if (superseded > 0) {
      notes.add(superseded + " of the rows gave way to a later row with the same key.");
    }
    loaded = merge.updateMatched() + merge.insertUnmatched(ids.starts());
    if (loaded > staged - superseded) {
      throw new Refusal(
          Code.CONFLICT,
          "The table has several rows for one value of the key %s, and an upsert would overwrite them all. Name a key that is unique."
              .formatted(plan.key()));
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
      throw line.isEmpty()
          ? e
          : e.refusal("the row on line " + line.getAsLong()).atLine(line.getAsLong());
    }
  }

  private void alter(TableName table) {
    plan.added().forEach(column -> dialect.ddl().addColumn(session, table, column));
    plan.widened().forEach(column -> dialect.ddl().widen(session, table, column));
  }

  private void refuseCascade(TableName table) {
    TableName child = Cascades.from(session, dialect.quoting(), table).orElse(null);
    if (child != null) {
      throw new Refusal(
          Code.CONFLICT,
          "Replacing the rows of %s would delete or change rows of %s, through its foreign key. Use mode=upsert."
              .formatted(table, child));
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
