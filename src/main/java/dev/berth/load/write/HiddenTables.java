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
import dev.berth.ledger.LoadStore;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * New tables, which are filled under a hidden name and published by a rename. Each is registered
 * before it exists, so whoever next holds the lease knows what a crash left, and whether its load
 * had committed. Every method needs the lease.
 */
public final class HiddenTables {
  private final Dialect dialect;
  private final HiddenTableStore register;
  private final LoadStore loads;

  public HiddenTables(Dialect dialect, Ledger ledger) {
    this.dialect = dialect;
    this.register = ledger.hiddenTables();
    this.loads = ledger.loads();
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
   * Inside the load's transaction: has the table filled, under the name that {@code fill} is given,
   * and makes the commit the decision to publish it.
   */
  void fillAndPublish(
      Session session,
      TableName hidden,
      TableName target,
      List<String> key,
      Consumer<TableName> fill) {
    TableName filled = dialect.ddl().start(session, hidden, target);
    fill.accept(filled);
    if (dialect.ddl().finish(session, filled, target, key)) {
      register.remove(session, hidden);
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
      loads.overturn(session, hidden.loadId(), nameTaken(hidden.target()).problem());
      session.commit();
    } finally {
      session.tidy(session::rollback);
    }
  }

  public static Refusal nameTaken(TableName table) {
    return new Refusal(
        Code.CONFLICT,
        "Another client of the database created "
            + table
            + " during this load. Nothing was loaded."
            + " Send the file again.");
  }
}
