package dev.berth.database;

import java.util.function.LongSupplier;

/** Stands between a load and each statement that deletes or updates rows. */
public interface ChangeGuard {
  /** Runs the statement that makes a change and returns its row count, or refuses the load. */
  long run(Change change, LongSupplier statement);
}
