package dev.berth.database;

import java.util.function.LongSupplier;

/** Checks each statement of a load that deletes or updates rows for its effects on other tables. */
public interface ChangeGuard {
  /** Runs the statement that makes a change and returns its row count, or refuses the load. */
  long run(Change change, LongSupplier statement);
}
