package dev.berth.load;

import dev.berth.database.Dialect;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.input.Destination;
import dev.berth.input.Plan;
import dev.berth.input.PlanOutgrown;
import dev.berth.input.Readers;
import dev.berth.input.Reading;
import dev.berth.lease.FencedTransaction;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The life of a load under its table's lease. Direct, grouped and background loads all pass here.
 */
public final class Pipeline {
  private final Dialect dialect;
  private final Readers readers;
  private final Keys keys;
  private final HiddenTables hiddenTables;
  private final Alteration alteration;
  private final Rights rights;
  private final Commit commit;

  public Pipeline(
      Dialect dialect,
      Readers readers,
      Keys keys,
      HiddenTables hiddenTables,
      Alteration alteration,
      Rights rights,
      Commit commit) {
    this.dialect = dialect;
    this.readers = readers;
    this.keys = keys;
    this.hiddenTables = hiddenTables;
    this.alteration = alteration;
    this.rights = rights;
    this.commit = commit;
  }

  /** Loads one job in a transaction of its own. */
  Load load(FencedTransaction transaction, Job job) {
    Table table = begin(transaction, job.order().table());
    Optional<Earlier> earlier = keys.underLease(transaction.session(), job, table != null);
    if (earlier.isPresent()) {
      return earlier.get().replay(job);
    }
    if (table == null) {
      checkMayCreate(job);
    }
    try (Reading reading = open(job, table)) {
      try {
        return write(transaction, job, table, reading, reading.plan());
      } catch (PlanOutgrown e) {
        // The first rows misled. No transaction is open while the whole file is surveyed.
        Plan surveyed = reading.plan();
        alteration.beginUnaltered(transaction, job.order().table(), table);
        return write(transaction, job, table, reading, surveyed);
      }
    }
  }

  /** Begins a transaction, and returns the table's definition; null if there is no such table. */
  private @Nullable Table begin(FencedTransaction transaction, TableName name) {
    Session session = transaction.session();
    transaction.begin();
    Optional<Table> table = dialect.catalog().lockAndDescribe(session, name);
    if (table.isPresent()) {
      return table.get();
    }
    // An earlier holder may have committed this table and died before its rename.
    settle(transaction, name);
    transaction.begin();
    return dialect.catalog().lockAndDescribe(session, name).orElse(null);
  }

  /**
   * Writes a group of appends, adding each to {@code writes} so that a failure shows how far it
   * got.
   *
   * @return false if one of them needs a transaction of its own
   */
  boolean appendTogether(FencedTransaction transaction, List<Job> jobs, List<Write> writes) {
    Session session = transaction.session();
    Table table = begin(transaction, jobs.get(0).order().table());
    if (table == null) {
      return false;
    }
    List<Job> repeats = keys.repeats(session, jobs);
    IdLimits idLimits = new IdLimits(dialect, session, table);
    if (!jobs.stream().allMatch(job -> job.order().sender().mayAlter())) {
      idLimits.fetchAll();
    }
    try (SharedWriter shared = new SharedWriter(target -> dialect.writer(session, target))) {
      for (Job job : jobs) {
        if (repeats.contains(job)) {
          return false;
        }
        try (Reading reading = open(job, table)) {
          Plan plan = reading.plan();
          if (plan.altersTable()) {
            return false;
          }
          Write write = new Write(dialect, session, job, reading, plan, rights, shared::next);
          write.intoExisting(table, idLimits);
          writes.add(write);
        }
      }
      return shared.finish();
    }
  }

  private Load write(
      FencedTransaction transaction, Job job, @Nullable Table table, Reading reading, Plan plan) {
    if (plan.altersTable()) {
      checkMayAlter(job, "add or widen columns");
    }
    if (table == null) {
      return create(transaction, job, reading, plan);
    }
    Session session = transaction.session();
    Function<WriteTarget, RowWriter> writers = target -> dialect.writer(session, target);
    try (Write write = new Write(dialect, session, job, reading, plan, rights, writers)) {
      if (!plan.altersTable()) {
        write.intoExisting(table, new IdLimits(dialect, session, table));
      } else if (job.order().dryRun()) {
        write.onlyCheck();
      } else {
        // No rollback undoes the ALTER, so the whole file passes its checks first.
        write.check();
        Table altered = alteration.commit(transaction, job, table, plan);
        alteration.beginUnaltered(transaction, table.name(), altered);
        write.intoExisting(altered, new IdLimits(dialect, session, altered));
      }
      return commit.of(transaction, List.of(write)).get(0);
    }
  }

  private Load create(FencedTransaction transaction, Job job, Reading reading, Plan plan) {
    Session session = transaction.session();
    TableName name = job.order().table();
    Load load;
    // A second connection sees neither an upsert's stage nor a table that has its name already.
    Function<WriteTarget, RowWriter> writers =
        target ->
            job.order().mode().keyed() || target.table().equals(name)
                ? dialect.writer(session, target)
                : new ParallelWriter(transaction, dialect, target);
    try (Write write = new Write(dialect, session, job, reading, plan, rights, writers)) {
      TableName hidden = hiddenTables.create(session, job, plan);
      transaction.fence();
      transaction.commit();
      transaction.begin();
      hiddenTables.fillAndPublish(session, hidden, name, plan.key(), write::intoNew);
      load = commit.of(transaction, List.of(write)).get(0);
    } catch (RuntimeException e) {
      try {
        settle(transaction, name);
      } catch (RuntimeException alsoFailed) {
        // The sweeper drops the table.
      }
      throw e;
    }
    commit.publish(session, job, () -> settle(transaction, name));
    return load;
  }

  private boolean settle(FencedTransaction transaction, TableName name) {
    transaction.rollback();
    return hiddenTables.settle(transaction.session(), name.leaseName(), transaction::checkHeld);
  }

  private Reading open(Job job, @Nullable Table table) {
    return readers.open(
        job.spool(), job.readOptions(), new Destination(table, dialect.newColumns()));
  }

  private static void checkMayCreate(Job job) {
    String missing = "There is no table " + job.identity().table();
    if (job.order().mode() == Mode.DELETE) {
      throw new Refusal(Code.NOT_FOUND, missing + " to delete from. Check its name.");
    }
    if (!job.order().options().flag(LoadOption.CREATE, true)) {
      throw new Refusal(Code.NOT_FOUND, missing + ". Check its name, or leave out create=false.");
    }
    checkMayAlter(job, "create the missing table " + job.identity().table());
  }

  private static void checkMayAlter(Job job, String act) {
    if (!job.order().sender().mayAlter()) {
      throw new Refusal(
          Code.FORBIDDEN, "This token may not " + act + ". That takes the mode alter.");
    }
  }
}
