package dev.berth.load.write;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.input.Plan;
import dev.berth.lease.FencedTransaction;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.attempt.Part;
import dev.berth.node.Deadline;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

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

  /** Ends the open transaction, and commits the plan's changes. */
  void commit(LockedTables tables, Part part, Plan plan) {
    FencedTransaction transaction = tables.transaction();
    Cancellation cancellation = part.attempt().cancellation();
    Deadline deadline = Deadline.after(lockTimeout);
    while (true) {
      Deadline attempt = Deadline.after(Duration.ZERO);
      try {
        attempt(tables, part.spec().table(), plan);
        return;
      } catch (DatabaseException e) {
        if (!e.is(Code.RESOURCE_LOCKED) || deadline.passed()) {
          throw e;
        }
      }
      transaction.rollback();
      // MySQL may give up only after its rewrite, and other writers need the table too.
      Duration spent = attempt.elapsed();
      Duration pause = spent.compareTo(SHORTEST_PAUSE) > 0 ? spent : SHORTEST_PAUSE;
      transaction.pauseForLock(() -> cancellation.sleep(deadline.clamp(pause)));
      cancellation.check();
    }
  }

  private void attempt(LockedTables tables, TableName table, Plan plan) {
    FencedTransaction transaction = tables.transaction();
    Session session = transaction.session();
    tables.beginAgain(List.of(table));
    dialect.ddl().alter(session, table, plan.added(), plan.widened());
    plan.declared().forEach(column -> dialect.ddl().declare(session, table, column));
    Optional<Table> altered = dialect.catalog().describe(session, table);
    transaction.fence();
    transaction.commit();
    altered.ifPresent(tables::redefine);
  }
}
