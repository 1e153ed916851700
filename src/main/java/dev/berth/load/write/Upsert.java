package dev.berth.load.write;

import dev.berth.database.Change;
import dev.berth.database.DatabaseException;
import dev.berth.database.Interceptors;
import dev.berth.database.Merge;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Map;

/**
 * Applies a stage to its table, and accounts for every row: it is updated, inserted, or skipped by
 * one of the table's triggers. A key that another client adds meanwhile is matched again.
 */
final class Upsert {
  private static final int MOST_ROUNDS = 20;

  private static final String HIDDEN =
      "row-level security may hide the rows of their keys from Berth's role";

  private final Merge merge;
  private final TableName table;
  private final List<String> key;
  private final Interceptors interceptors;
  private final CascadeRule cascades;
  private final boolean keyIsUnique;
  private long unmatched;
  private long skipped;
  private int rounds;

  Upsert(Merge merge, List<String> key, Interceptors interceptors, CascadeRule cascades) {
    this.merge = merge;
    this.table = merge.update().table();
    this.key = key;
    this.interceptors = interceptors;
    this.cascades = cascades;
    this.keyIsUnique = merge.isKeyUnique();
  }

  /**
   * Returns how many of the staged rows a trigger skipped or rerouted.
   *
   * @param counters columns that are to be numbered from above their value
   */
  long run(long staged, Map<String, Long> counters) {
    unmatched = staged;
    update();
    // No unique index would stop the insert of a key that has arrived since, or cannot be updated.
    while (unmatched > 0
        && (!keyIsUnique || interceptors.rowSecurity())
        && merge.countUnlisted() > 0) {
      if (update() == 0 && interceptors.rowSecurity() && merge.countUnlisted() > 0) {
        throw unapplied("row-level security does not let Berth's role update them");
      }
    }
    if (unmatched > 0 && interceptors.hidesRows() && !keyIsUnique) {
      throw unapplied(HIDDEN + ", and no unique index would stop a second row for one");
    }
    insert(counters);
    return skipped;
  }

  /** Updates the rows of the keys that are still unmatched, and returns how many it found. */
  private long update() {
    if (++rounds > MOST_ROUNDS) {
      throw new Refusal(
          Code.RESOURCE_LOCKED,
          "Another client keeps adding the file's keys to %s. Nothing was loaded. Try again."
              .formatted(table));
    }
    if (rounds > 1) {
      merge.dropFound();
    }
    Merge.Matched matched = merge.updateMatched(interceptors, cascades);
    if (!keyIsUnique && merge.foundSeveral()) {
      throw new Refusal(
          Code.CONFLICT,
          "The table has several rows for one value of the key %s, and an upsert would overwrite them all. Name a key that is unique."
              .formatted(key));
    }
    if (matched.updated() < matched.found()) {
      if (interceptors.onUpdate() != Interceptors.Mechanism.TRIGGER) {
        throw unapplied("a rule keeps them from being updated");
      }
      skipped += matched.found() - matched.updated();
    }
    unmatched -= matched.found();
    return matched.found();
  }

  /**
   * After a duplicate, the insert is tried the other way: with the clause that takes keys from
   * other clients, or without it, which names the index that a row really collides on.
   */
  private void insert(Map<String, Long> counters) {
    boolean tolerant = merge.startsWithOnConflict();
    for (boolean first = true; unmatched > 0; first = false) {
      String onConflict = tolerant ? onConflict() : "";
      try {
        account(merge.insertUnlisted(counters, onConflict), onConflict);
        return;
      } catch (DatabaseException e) {
        if (!first && e.is(Code.FORBIDDEN) && interceptors.hidesRows()) {
          throw unapplied(HIDDEN);
        }
        boolean namesIndex = e.is(Code.CONSTRAINT_VIOLATION);
        if (!merge.isDuplicate(e) || (onConflict.isEmpty() && !namesIndex)) {
          throw e;
        }
        if (update() == 0 && !first && namesIndex) {
          throw e;
        }
        tolerant = namesIndex;
      }
    }
  }

  /** None where an update could cascade: inside an insert, that could not be checked. */
  private String onConflict() {
    Change update = merge.update();
    return !update.columns().isEmpty() && cascades.mayReach(update)
        ? ""
        : merge.onConflict(interceptors);
  }

  private void account(long inserted, String onConflict) {
    long missing = Math.max(0, unmatched - inserted);
    switch (interceptors.onInsert()) {
      case TRIGGER -> skipped += missing;
      case RULE -> {
        // A rule that routes rows to partitions leaves them out of the count.
        if (missing > 0 && merge.countUnlisted() < unmatched) {
          throw unapplied("a rule keeps them from being inserted");
        }
      }
      case NONE -> {
        if (missing > 0 && onConflict.isEmpty()) {
          throw unapplied("the database left them out, and gave no reason");
        }
      }
    }
  }

  private Refusal unapplied(String why) {
    return new Refusal(
        Code.CONFLICT,
        "%s would not take some of the file's rows: %s. Nothing was loaded.".formatted(table, why));
  }
}
