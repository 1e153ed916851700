package dev.berth.database;

import static java.util.stream.Collectors.joining;

import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;

/** Creates and alters tables, in standard SQL. A database overrides what it spells otherwise. */
public class Ddl {
  protected final Quoting quote;

  public Ddl(Quoting quote) {
    this.quote = quote;
  }

  /** Creates a table without its key, which is quicker to build once the rows are in. */
  public void create(Session session, TableName table, List<Column> columns, List<String> key) {
    String definitions =
        columns.stream()
            .map(column -> definition(column) + (key.contains(column.name()) ? " not null" : ""))
            .collect(joining(", "));
    session.execute("create table " + quote.of(table) + " (" + definitions + ")" + tableOptions());
  }

  /**
   * Gives a filled hidden table its key and, if a rollback would undo that, its name.
   *
   * @return whether the open transaction's commit will publish the table; if not, {@link #rename}
   *     must follow it
   */
  public boolean finish(Session session, TableName hidden, TableName name, List<String> key) {
    addKey(session, hidden, key);
    return false;
  }

  public void rename(Session session, TableName from, TableName to) {
    session.execute("alter table " + quote.of(from) + " rename to " + quote.of(to.name()));
  }

  public void drop(Session session, TableName table) {
    session.execute("drop table if exists " + quote.of(table));
  }

  public void addColumn(Session session, TableName table, Column column) {
    session.execute("alter table " + quote.of(table) + " add column " + definition(column));
  }

  /** Changes a column's type to one that holds all of its values, and keeps all else about it. */
  public void widen(Session session, TableName table, Column column) {
    session.execute(
        "alter table %s alter column %s set data type %s"
            .formatted(quote.of(table), quote.of(column.name()), column.type().sql()));
  }

  protected void addKey(Session session, TableName table, List<String> key) {
    if (!key.isEmpty()) {
      session.execute(
          "alter table " + quote.of(table) + " add primary key (" + quote.list(key) + ")");
    }
  }

  protected String definition(Column column) {
    return quote.of(column.name()) + " " + column.type().sql();
  }

  protected String tableOptions() {
    return "";
  }
}
