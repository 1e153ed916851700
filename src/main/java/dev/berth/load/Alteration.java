package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.input.Plan;
import dev.berth.lease.FencedTransaction;
import dev.berth.node.Deadline;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds, widens and declares columns in a transaction of its own. An ALTER locks readers out while
 * it waits and until it commits, so it waits only briefly, and tries again after a pause.
 */
public final class Alteration {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

  private final Dialect dialect;
  private final Duration lockTimeout;

  /** {@code lockTimeout} bounds all the attempts together. */
  public Alteration(Dialect dialect, Duration lockTimeout) {
    this.dialect = dialect;
    this.lockTimeout = lockTimeout;
  }

  /** Ends the open transaction, commits the plan's changes, and returns the new definition. */
  Table commit(FencedTransaction transaction, Job job, Table table, Plan plan) {
    Deadline deadline = Deadline.after(lockTimeout);
    while (true) {
      Deadline attempt = Deadline.after(Duration.ZERO);
      try {
        return attempt(transaction, table, plan);
      } catch (DatabaseException e) {
        if (!e.is(Code.RESOURCE_LOCKED) || deadline.passed()) {
          throw e;
        }
      }
      transaction.rollback();
      // MySQL may give up only after its rewrite, and other writers need the table too.
      Duration spent = attempt.elapsed();
      Duration pause = spent.compareTo(SHORTEST_PAUSE) > 0 ? spent : SHORTEST_PAUSE;
      transaction.pauseForLock(() -> job.pause(deadline.clamp(pause)));
      job.checkNotAborted();
    }
  }

  /** Begins a transaction in which the table is locked, and still defined as it was. */
  void beginUnaltered(FencedTransaction transaction, TableName name, @Nullable Table before) {
    transaction.rollback();
    transaction.begin();
    if (!dialect
        .catalog()
        .lockAndDescribe(transaction.session(), name)
        .equals(Optional.ofNullable(before))) {
      throw new Refusal(
          Code.RESOURCE_LOCKED,
          name + " was altered during this load. Nothing was loaded. Try again.");
    }
  }

  private Table attempt(FencedTransaction transaction, Table table, Plan plan) {
    Session session = transaction.session();
    beginUnaltered(transaction, table.name(), table);
    dialect.ddl().alter(session, table.name(), plan.added(), plan.widened());
    plan.declared().forEach(column -> dialect.ddl().declare(session, table.name(), column));
    Table altered = dialect.catalog().describe(session, table.name()).orElse(table);
    transaction.fence();
    transaction.commit();
    return altered;
  }
}
