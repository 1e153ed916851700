package dev.berth.database;

import dev.berth.table.TableName;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the other tables whose rows a statement deletes or changes, through the action of a foreign
 * key or because they inherit from its table. A table's own partitions are not other tables.
 */
public interface Cascades {
  /**
   * A table that a statement reaches, or may reach.
   *
   * @param table null for tables that Berth cannot even name
   * @param doubt why Berth cannot be sure, and what would settle it; null if it is sure
   */
  record Reached(@Nullable TableName table, @Nullable String doubt) {}

  /**
   * Runs the statement that makes a change, and returns its row count.
   *
   * @param verdict is called with what the change reaches, before or after the statement, and may
   *     throw
   */
  long follow(Change change, LongSupplier statement, Consumer<List<Reached>> verdict);

  /** Whether a change of this kind could reach another table, whichever rows it took. */
  boolean mayReach(Change change);
}
