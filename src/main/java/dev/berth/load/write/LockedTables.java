package dev.berth.load.write;

import dev.berth.database.Catalog;
import dev.berth.lease.FencedTransaction;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A transaction in which no other client can alter a load's tables, and their definitions. Closing
 * it rolls back whatever has not been committed.
 */
public final class LockedTables implements AutoCloseable {
  private final Catalog catalog;
  private final FencedTransaction transaction;

  /** In the order of their lease names, without those that do not exist. */
  private final Map<TableName, Table> definitions = new LinkedHashMap<>();

  LockedTables(Catalog catalog, FencedTransaction transaction) {
    this.catalog = catalog;
    this.transaction = transaction;
  }

  public Set<TableName> existing() {
    return definitions.keySet();
  }

  @Override
  public void close() {
    rollback();
  }

  FencedTransaction transaction() {
    return transaction;
  }

  /** Null if there is no such table. */
  @Nullable Table definition(TableName name) {
    return definitions.get(name);
  }

  /** Begins the transaction, and returns the names that no table has. */
  List<TableName> begin(List<TableName> names) {
    transaction.begin();
    definitions.clear();
    for (TableName name : names) {
      catalog
          .lockAndDescribe(transaction.session(), name)
          .ifPresent(table -> definitions.put(name, table));
    }
    return names.stream().filter(name -> !definitions.containsKey(name)).toList();
  }

  /**
   * Begins another transaction, in which these tables are locked and still defined as they were.
   */
  void beginAgain(Collection<TableName> names) {
    transaction.rollback();
    transaction.begin();
    for (TableName name : names) {
      if (!catalog
          .lockAndDescribe(transaction.session(), name)
          .equals(Optional.ofNullable(definition(name)))) {
        throw new Refusal(
            Code.RESOURCE_LOCKED,
            name + " was altered during this load. Nothing was loaded. Try again.");
      }
    }
  }

  /** After the load's own ALTER. */
  void redefine(Table table) {
    definitions.put(table.name(), table);
  }

  /** Never fails: a connection that cannot roll back is given up. */
  void rollback() {
    transaction.session().tidy(transaction::rollback);
  }
}
