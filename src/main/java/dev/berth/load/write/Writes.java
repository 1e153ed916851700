package dev.berth.load.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.berth.database.Dialect;
import dev.berth.database.Reference;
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
import dev.berth.wire.Batch;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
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
      // Or else a batch could start again once for each of its tables.
      readings.values().forEach(Reading::distrustPlan);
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
    Set<TableName> replaced = replaced();
    int columns = 0;
    for (Map.Entry<Part, Reading> each : readings.entrySet()) {
      Part part = each.getKey();
      part.attempt().setCurrentPart(part);
      CascadeRule cascades =
          new CascadeRule(dialect.cascades(session), part.spec(), writer.rights, replaced);
      TableWrite write =
          new TableWrite(dialect, session, part, each.getValue(), cascades, writes.size());
      part.attempt().setCurrentPart(null);
      writes.add(write);
      columns += write.plan().columns().size();
      if (columns > Batch.MOST_COLUMNS) {
        throw new Refusal(
            Code.TOO_LARGE,
            "The tables of a batch may have %s columns in all. Nothing was loaded. Split it."
                .formatted(Batch.MOST_COLUMNS));
      }
    }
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
      each(altering, write -> TableWriter.checkMayAlter(write.spec(), "add or widen columns"));
      // No rollback undoes an ALTER, so every file passes its checks first.
      each(writes, TableWrite::check);
      if (isDryRun()) {
        writes.forEach(TableWrite::countAsLoaded);
        return;
      }
      each(altering, write -> writer.alteration.commit(tables, write.part(), write.plan()));
      tables.beginAgain(tables.existing());
    }
    // New tables come first: giving one its key may commit, which only their hidden rows can bear.
    Map<TableWrite, TableName> hidden = creating.isEmpty() ? Map.of() : createHidden(creating);
    Set<TableWrite> named = new HashSet<>();
    each(creating, write -> fillNew(write, requireNonNull(hidden.get(write)), named));
    fillExisting(byIsNew.getOrDefault(false, List.of()));
    each(
        creating,
        write ->
            writer.hiddenTables.decide(
                session,
                requireNonNull(hidden.get(write)),
                write.spec().table(),
                named.contains(write)));
  }

  /** Commits an empty table under a hidden name for each write, and begins again. */
  private Map<TableWrite, TableName> createHidden(List<TableWrite> creating) {
    Map<TableWrite, TableName> hidden = new HashMap<>();
    each(
        creating,
        write -> {
          unsettled.add(write.spec());
          hidden.put(write, writer.hiddenTables.create(session, write.spec(), write.plan()));
        });
    transaction.fence();
    transaction.commit();
    tables.beginAgain(tables.existing());
    return hidden;
  }

  /** Adds the write to {@code named} if the commit will give its table its name. */
  private void fillNew(TableWrite write, TableName hidden, Set<TableWrite> named) {
    TableName name = write.spec().table();
    TableName filled = dialect.ddl().start(session, hidden, name);
    write.intoNew(filled, target -> writerOfNew(write, target));
    if (dialect.ddl().finish(session, filled, name, write.plan().key())) {
      named.add(write);
    }
  }

  /** A second connection sees neither an upsert's stage nor a table that has its name already. */
  private RowWriter writerOfNew(TableWrite write, WriteTarget target) {
    return write.spec().mode().keyed() || target.table().equals(write.spec().table())
        ? dialect.writer(session, target)
        : new ParallelWriter(transaction, dialect, target);
  }

  private void fillExisting(List<TableWrite> existing) {
    IdLimits idLimits = new IdLimits(dialect, session);
    // Before any rows: making a stage may commit, and a session that streams can be asked nothing.
    each(existing, write -> write.prepare(definitionOf(write), idLimits));
    Function<WriteTarget, RowWriter> direct = target -> dialect.writer(session, target);
    if (!isGroup) {
      fillInOrder(existing, direct);
      return;
    }
    try (SharedWriter shared = new SharedWriter(direct)) {
      each(existing, write -> write.addRows(shared::next));
      if (!shared.finish()) {
        throw new NotInAGroup();
      }
    }
  }

  /**
   * Rows go from children before parents, and come to parents before children. A delete waits until
   * the other tables' rows have moved away from its own, unless a table above it is being replaced.
   */
  private void fillInOrder(List<TableWrite> existing, Function<WriteTarget, RowWriter> writers) {
    Map<TableName, TableWrite> byTable = new LinkedHashMap<>();
    existing.forEach(write -> byTable.put(write.spec().table(), write));
    List<TableName> names = List.copyOf(byTable.keySet());
    List<Reference> references = List.of();
    if (names.size() > 1) {
      references = dialect.catalog().references(session, names);
      dialect.deferConstraints(session);
    }
    WriteOrder order = new WriteOrder(names, references);
    List<TableWrite> parentsFirst =
        order.parentsFirst().stream().map(name -> requireNonNull(byTable.get(name))).toList();
    List<TableWrite> childrenFirst = new ArrayList<>(parentsFirst);
    Collections.reverse(childrenFirst);
    Set<TableName> early = order.withDescendants(replaced());
    Predicate<TableWrite> isEarly = write -> early.contains(write.spec().table());

    each(childrenFirst.stream().filter(isEarly).toList(), write -> write.removeRows(writers));
    each(parentsFirst, write -> write.addRows(writers));
    each(
        childrenFirst.stream().filter(isEarly.negate()).toList(),
        write -> write.removeRows(writers));
  }

  private Set<TableName> replaced() {
    return readings.keySet().stream()
        .filter(part -> part.spec().mode() == Mode.REPLACE)
        .map(part -> part.spec().table())
        .collect(toSet());
  }

  /** Runs a step of each write, so that a failure is known to be that write's. */
  private static void each(List<TableWrite> writes, Consumer<TableWrite> step) {
    for (TableWrite write : writes) {
      Attempt attempt = write.part().attempt();
      attempt.setCurrentPart(write.part());
      step.accept(write);
      attempt.setCurrentPart(null);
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
