package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.input.Plan;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * New tables, which are filled under a hidden name and published by a rename. Each is registered
 * before it exists, so whoever next holds the lease knows what a crash left, and whether its load
 * had committed. Every method but {@link #leaseNames} needs the lease.
 */
public final class HiddenTables {
  private record Hidden(TableName table, TableName target, String loadId, boolean decided) {}

  private final Dialect dialect;
  private final Records records;

  public HiddenTables(Dialect dialect, Records records) {
    this.dialect = dialect;
    this.records = records;
  }

  /** The leases under which hidden tables exist. */
  public List<String> leaseNames(Session session) {
    return session.query("select distinct lease_name from berth_hidden", row -> row.getString(1));
  }

  /**
   * Outside a transaction: renames the tables whose load has committed, and drops the others.
   *
   * @param stillHeld throws unless the lease is still the caller's
   * @return whether there were any
   */
  public boolean settle(Session session, String leaseName, Runnable stillHeld) {
    List<Hidden> found =
        session.query(
            "select table_schema, hidden_name, table_name, load_id, decided from berth_hidden"
                + " where lease_name = ?",
            row ->
                new Hidden(
                    new TableName(row.getString(1), row.getString(2)),
                    new TableName(row.getString(1), row.getString(3)),
                    row.getString(4),
                    row.getBoolean(5)),
            leaseName);
    if (!found.isEmpty()) {
      // After the read, so that none of these can be a successor's.
      stillHeld.run();
      found.forEach(hidden -> settle(session, hidden));
    }
    return !found.isEmpty();
  }

  /** In a transaction of its own, which a successor can end: creates an empty table for the job. */
  TableName create(Session session, Job job, Plan plan) {
    TableName target = job.order().table();
    TableName hidden =
        new TableName(
            target.schema(), "berth_new_" + UUID.randomUUID().toString().replace("-", ""));
    session.update(
        "insert into berth_hidden (hidden_name, table_schema, table_name, lease_name, load_id, decided)"
            + " values (?, ?, ?, ?, ?, false)",
        hidden.name(),
        target.schema(),
        target.name(),
        target.leaseName(),
        job.id());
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
      forget(session, hidden);
    } else {
      session.update("update berth_hidden set decided = true where hidden_name = ?", hidden.name());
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
    forget(session, hidden.table());
  }

  /**
   * In one transaction. A failed load whose table stayed decided would be published after all, once
   * the name was free.
   */
  private void overturn(Session session, Hidden hidden) {
    session.begin();
    try {
      session.update(
          "update berth_hidden set decided = false where hidden_name = ?", hidden.table().name());
      records.overturn(session, hidden.loadId(), nameTaken(hidden.target()).problem());
      session.commit();
    } finally {
      session.tidy(session::rollback);
    }
  }

  static Refusal nameTaken(TableName table) {
    return new Refusal(
        Code.CONFLICT,
        "Another client of the database created "
            + table
            + " during this load. Nothing was loaded."
            + " Send the file again.");
  }

  private static void forget(Session session, TableName hidden) {
    session.update("delete from berth_hidden where hidden_name = ?", hidden.name());
  }
}
