package dev.berth.load.write;

import dev.berth.database.Dialect;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.input.PlanOutgrown;
import dev.berth.input.Reading;
import dev.berth.lease.FencedTransaction;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Part;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * All that one transaction writes. Changes to tables' definitions commit ahead of it; the rows are
 * left for the caller to commit. Closing it rolls back whatever is uncommitted, and clears up.
 */
public final class Writes implements AutoCloseable {
  /** Makes a group fall apart, so that one of its attempts gets a transaction of its own. */
  private static final class NotInAGroup extends RuntimeException {
    NotInAGroup() {
      super(null, null, false, false);
    }
  }

  private final TableWriter writer;
  private final Dialect dialect;
  private final LockedTables tables;
  private final FencedTransaction transaction;
  private final Session session;
  private final Map<Part, Reading> readings;
  private final boolean isGroup;
  private final List<TableWrite> writes = new ArrayList<>();

  /** The loads whose hidden tables may exist, and have been neither renamed nor dropped. */
  private final List<LoadSpec> unsettled = new ArrayList<>();

  Writes(TableWriter writer, LockedTables tables, Map<Part, Reading> readings, boolean isGroup) {
    this.writer = writer;
    this.dialect = writer.dialect;
    this.tables = tables;
    this.transaction = tables.transaction();
    this.session = transaction.session();
    this.readings = readings;
    this.isGroup = isGroup;
  }

  /** Reads every file into its table. */
  public void run() {
    plan();
    try {
      write();
    } catch (PlanOutgrown e) {
      // The first rows misled. No transaction is open while the whole file is surveyed.
      clearUp();
      plan();
      tables.beginAgain(tables.existing());
      write();
    }
  }

  public boolean isDryRun() {
    return writes.get(0).spec().dryRun();
  }

  /** What each attempt's records will be once the transaction commits, in the attempts' order. */
  public Map<Attempt, List<LoadRecord>> records() {
    Map<Attempt, List<LoadRecord>> records = new LinkedHashMap<>();
    for (TableWrite write : writes) {
      Part part = write.part();
      records
          .computeIfAbsent(part.attempt(), attempt -> new ArrayList<>())
          .add(part.succeeded(write.outcome()));
    }
    return records;
  }

  /** Moves sequences past the loaded ids, which no rollback undoes. */
  public void advanceIdentities() {
    writes.forEach(TableWrite::advanceIdentities);
  }

  /**
   * Outside a transaction: renames the new tables if their loads have committed, or else drops
   * them. Returns the loads that had such a table.
   */
  public List<LoadSpec> settleNewTables() {
    List<LoadSpec> loads = List.copyOf(unsettled);
    unsettled.clear();
    return loads.stream()
        .filter(load -> writer.hiddenTables.settle(transaction, load.table().leaseName()))
        .toList();
  }

  @Override
  public void close() {
    clearUp();
    readings.values().forEach(Reading::close);
  }

  private void plan() {
    readings.forEach(
        (part, reading) ->
            writes.add(new TableWrite(dialect, session, part, reading, writer.rights)));
  }

  private void write() {
    List<TableWrite> altering =
        writes.stream().filter(write -> write.plan().altersTable()).toList();
    Map<Boolean, List<TableWrite>> byIsNew =
        writes.stream()
            .collect(
                Collectors.partitioningBy(
                    write -> tables.definition(write.spec().table()) == null));
    List<TableWrite> creating = byIsNew.getOrDefault(true, List.of());
    if (isGroup && !(altering.isEmpty() && creating.isEmpty())) {
      throw new NotInAGroup();
    }
    if (!altering.isEmpty()) {
      altering.forEach(write -> TableWriter.checkMayAlter(write.spec(), "add or widen columns"));
      // No rollback undoes an ALTER, so every file passes its checks first.
      writes.forEach(TableWrite::check);
      if (isDryRun()) {
        writes.forEach(TableWrite::countAsLoaded);
        return;
      }
      altering.forEach(write -> writer.alteration.commit(tables, write.part(), write.plan()));
      tables.beginAgain(tables.existing());
    }
    if (!creating.isEmpty()) {
      fillNew(creating);
    }
    fillExisting(byIsNew.getOrDefault(false, List.of()));
  }

  private void fillNew(List<TableWrite> creating) {
    HiddenTables hiddenTables = writer.hiddenTables;
    Map<TableWrite, TableName> hidden = new LinkedHashMap<>();
    for (TableWrite write : creating) {
      unsettled.add(write.spec());
      hidden.put(write, hiddenTables.create(session, write.spec(), write.plan()));
    }
    transaction.fence();
    transaction.commit();
    tables.beginAgain(tables.existing());
    hidden.forEach(
        (write, table) ->
            hiddenTables.fillAndPublish(
                session,
                table,
                write.spec().table(),
                write.plan().key(),
                name -> write.intoNew(name, target -> writerOfNew(write, target))));
  }

  /** A second connection sees neither an upsert's stage nor a table that has its name already. */
  private RowWriter writerOfNew(TableWrite write, WriteTarget target) {
    return write.spec().mode().keyed() || target.table().equals(write.spec().table())
        ? dialect.writer(session, target)
        : new ParallelWriter(transaction, dialect, target);
  }

  private void fillExisting(List<TableWrite> existing) {
    Function<WriteTarget, RowWriter> direct = target -> dialect.writer(session, target);
    IdLimits idLimits = new IdLimits(dialect, session);
    // Before any rows, since a session that streams them can be asked nothing.
    existing.forEach(write -> write.prepare(definitionOf(write), idLimits));
    try (SharedWriter shared = new SharedWriter(direct)) {
      existing.forEach(write -> write.intoExisting(isGroup ? shared::next : direct));
      if (!shared.finish()) {
        throw new NotInAGroup();
      }
    }
  }

  private Table definitionOf(TableWrite write) {
    return Objects.requireNonNull(tables.definition(write.spec().table()));
  }

  private void clearUp() {
    tables.rollback();
    writes.forEach(TableWrite::clearUp);
    writes.clear();
    try {
      settleNewTables();
    } catch (RuntimeException e) {
      // The sweeper does it.
    }
  }
}
