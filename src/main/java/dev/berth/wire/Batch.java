package dev.berth.wire;

import java.util.List;
import java.util.Objects;

/**
 * The loads of one request into several tables, which commit together or not at all.
 *
 * @param loads one for each table, in the order of their names
 */
public record Batch(String id, Status status, boolean replayed, List<Load> loads) {
  /** The most files in one request. */
  public static final int MOST_FILES = 10_000;

  /** The most tables. Each takes several of the database's locks, of which it has only so many. */
  public static final int MOST_TABLES = 1000;

  /** The most columns of all the tables together, which are in memory at once. */
  public static final int MOST_COLUMNS = 20_000;

  public static Batch of(List<Load> loads) {
    Load first = loads.get(0);
    // The first load decides. Once it has committed, another's new table may still lack its name.
    Status status =
        first.status() != Status.SUCCEEDED
            ? first.status()
            : loads.stream()
                .map(Load::status)
                .filter(each -> each != Status.SUCCEEDED)
                .findFirst()
                .orElse(Status.SUCCEEDED);
    return new Batch(Objects.requireNonNull(first.batch()), status, first.replayed(), loads);
  }
}
