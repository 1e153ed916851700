package dev.berth.load.write;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.input.Plan;
import dev.berth.lease.FencedTransaction;
import dev.berth.ledger.HiddenTableStore;
import dev.berth.ledger.HiddenTableStore.Hidden;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadSpec;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.UUID;

/**
 * New tables, which are filled under a hidden name and published by a rename. Each is registered
 * before it exists, so whoever next holds the lease knows what a crash left, and whether its load
 * had committed. Every method needs the lease.
 */
public final class HiddenTables {
  private final Dialect dialect;
  private final HiddenTableStore register;
  private final Ledger ledger;

  public HiddenTables(Dialect dialect, Ledger ledger) {
    this.dialect = dialect;
    this.register = ledger.hiddenTables();
    this.ledger = ledger;
  }

  /**
   * Outside a transaction: renames the tables whose load has committed, and drops the others.
   *
   * @return whether there were any
   */
  public boolean settle(FencedTransaction connection, String leaseName) {
    Session session = connection.session();
    List<Hidden> found = register.under(session, leaseName);
    if (!found.isEmpty()) {
      // After the read, so that none of these can be a successor's.
      connection.checkHeld();
      found.forEach(hidden -> settle(session, hidden));
    }
    return !found.isEmpty();
  }

  /** In a transaction of its own, which a successor can end: creates an empty table for a load. */
  TableName create(Session session, LoadSpec load, Plan plan) {
    String name = "berth_new_" + UUID.randomUUID().toString().replace("-", "");
    TableName hidden = new TableName(load.table().schema(), name);
    register.add(session, hidden, load);
    dialect.ddl().create(session, hidden, plan.columns(), plan.key());
    return hidden;
  }

  /**
   * Last in the load's transaction: makes its commit the decision to publish a filled table.
   *
   * @param isNamed whether the transaction has already renamed it
   */
  void decide(Session session, TableName hidden, TableName target, boolean isNamed) {
    if (isNamed) {
      register.remove(session, hidden);
    } else if (dialect.catalog().exists(session, target)) {
      throw overturned(target, false);
    } else {
      register.setDecided(session, hidden, true);
    }
  }

  private void settle(Session session, Hidden hidden) {
    if (hidden.decided() && dialect.catalog().exists(session, hidden.table())) {
      try {
        dialect.ddl().rename(session, hidden.table(), hidden.target());
      } catch (DatabaseException e) {
        // An earlier holder that stalled may have just renamed it after all.
        if (!e.is(Code.CONFLICT) || !dialect.catalog().exists(session, hidden.table())) {
          throw e;
        }
        overturn(session, hidden);
      }
    }
    dialect.ddl().drop(session, hidden.table());
    if (hidden.decided()) {
      // Its load shows as finished only from now on, which may be long after its commit.
      ledger.loads().touch(session, hidden.loadId());
    }
    register.remove(session, hidden.table());
  }

  /**
   * In one transaction. A failed load whose table stayed decided would be published after all, once
   * the name was free.
   */
  private void overturn(Session session, Hidden hidden) {
    session.begin();
    try {
      register.setDecided(session, hidden.table(), false);
      boolean inBatch =
          ledger
              .queries()
              .find(session, hidden.loadId())
              .map(load -> load.spec().batchId())
              .isPresent();
      ledger
          .loads()
          .overturn(session, hidden.loadId(), overturned(hidden.target(), inBatch).problem());
      session.commit();
    } finally {
      session.tidy(session::rollback);
    }
  }

  /** The refusal of a load whose new table's name has been taken. */
  public static Refusal overturned(TableName table, boolean othersCommitted) {
    return new Refusal(
        Code.CONFLICT,
        "Another client of the database created %s during this load. %s"
            .formatted(
                table,
                othersCommitted
                    ? "The batch's other tables are loaded. Send this table's files again, by themselves."
                    : "Nothing was loaded. Send the file again."));
  }
}
