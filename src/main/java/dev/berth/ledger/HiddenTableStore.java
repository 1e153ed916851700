package dev.berth.ledger;

import dev.berth.database.Session;
import dev.berth.table.TableName;
import java.util.List;

/** The register of tables that are being filled under a hidden name. */
public final class HiddenTableStore {
  /**
   * A registered table, which may not exist yet or any more.
   *
   * @param decided whether its load has committed, so that only the rename is left
   */
  public record Hidden(TableName table, TableName target, String loadId, boolean decided) {}

  /** The leases under which there are any. */
  public List<String> leaseNames(Session session) {
    return session.query("select distinct lease_name from berth_hidden", row -> row.getString(1));
  }

  public List<Hidden> under(Session session, String leaseName) {
    return session.query(
        "select table_schema, hidden_name, table_name, load_id, decided from berth_hidden"
            + " where lease_name = ?",
        row ->
            new Hidden(
                new TableName(row.getString(1), row.getString(2)),
                new TableName(row.getString(1), row.getString(3)),
                row.getString(4),
                row.getBoolean(5)),
        leaseName);
  }

  public void add(Session session, TableName hidden, LoadSpec load) {
    session.update(
        "insert into berth_hidden (hidden_name, table_schema, table_name, lease_name, load_id, decided)"
            + " values (?, ?, ?, ?, ?, false)",
        hidden.name(),
        load.table().schema(),
        load.table().name(),
        load.table().leaseName(),
        load.id());
  }

  public void setDecided(Session session, TableName hidden, boolean decided) {
    session.update(
        "update berth_hidden set decided = ? where hidden_name = ?", decided, hidden.name());
  }

  public void remove(Session session, TableName hidden) {
    session.update("delete from berth_hidden where hidden_name = ?", hidden.name());
  }
}
