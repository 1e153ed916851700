package dev.berth.database;

import static java.util.stream.Collectors.joining;

import dev.berth.table.Column;
import dev.berth.table.Origin;
import dev.berth.table.TableName;
import java.util.ArrayList;
import java.util.List;

/** Creates and alters tables, in standard SQL. A database overrides what it spells otherwise. */
public abstract class Ddl {
  protected final Quoting quote;

  protected Ddl(Quoting quote) {
    this.quote = quote;
  }

  /** Creates a table without its key, which is quicker to build once the rows are in. */
  public void create(Session session, TableName table, List<Column> columns, List<String> key) {
    String definitions =
        columns.stream()
            .map(column -> definition(column) + (key.contains(column.name()) ? " not null" : ""))
            .collect(joining(", "));
    session.execute("create table " + quote.of(table) + " (" + definitions + ")" + tableOptions());
    keepOrigins(session, table, columns);
  }

  /** In the transaction that is to fill a hidden table: returns the name to fill it under. */
  public TableName start(Session session, TableName hidden, TableName name) {
    return hidden;
  }

  /**
   * Gives a filled hidden table its key and, if a rollback would undo that, its name.
   *
   * @return whether the open transaction's commit will publish the table; if not, {@link #rename}
   *     must follow it
   */
  public boolean finish(Session session, TableName filled, TableName name, List<String> key) {
    addKey(session, filled, key);
    return false;
  }

  public void rename(Session session, TableName from, TableName to) {
    session.execute("alter table " + quote.of(from) + " rename to " + quote.of(to.name()));
  }

  public void drop(Session session, TableName table) {
    session.execute("drop table if exists " + quote.of(table));
  }

  /**
   * Adds columns, and gives others a type that holds all of their values while keeping all else
   * about them. Fails with {@code RESOURCE_LOCKED} rather than keep readers waiting behind it.
   */
  public void alter(Session session, TableName table, List<Column> added, List<Column> widened) {
    List<String> clauses = new ArrayList<>();
    added.forEach(column -> clauses.add("add column " + definition(column)));
    widened.forEach(column -> clauses.add(widening(session, table, column)));
    if (!clauses.isEmpty()) {
      alter(session, "alter table " + quote.of(table) + " ", clauses);
    }
    keepOrigins(session, table, added);
  }

  /** Takes {@link Origin#INFERRED} out of a column's comment, and leaves the rest of that. */
  public abstract void declare(Session session, TableName table, Column column);

  /** Gives new columns their comments, in one round trip. */
  protected void keepOrigins(Session session, TableName table, List<Column> columns) {
    String statements =
        columns.stream()
            .filter(column -> !column.origin().equals(Origin.UNKNOWN))
            .map(column -> commentOn(table, column) + "'" + column.origin().toComment() + "'")
            .collect(joining("; "));
    if (!statements.isEmpty()) {
      session.execute(statements);
    }
  }

  /** A statement that lacks only its literal. */
  protected String commentOn(TableName table, Column column) {
    return "comment on column " + quote.of(table) + "." + quote.of(column.name()) + " is ";
  }

  /** In one statement, so that the table is locked and rewritten once. */
  protected void alter(Session session, String alterTable, List<String> clauses) {
    session.execute(alterTable + String.join(", ", clauses));
  }

  protected String widening(Session session, TableName table, Column column) {
    return "alter column " + quote.of(column.name()) + " set data type " + column.type().sql();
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
