package dev.berth.load.write;

import dev.berth.database.Change;
import dev.berth.database.Dialect;
import dev.berth.database.Interceptors;
import dev.berth.database.Session;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.function.LongSupplier;

/** Deletes rows, and makes sure that they are gone where the table could have kept them. */
final class Deletion {
  private static final int MOST_ROUNDS = 3;

  private final Dialect dialect;
  private final Session session;
  private final Interceptors interceptors;
  private final CascadeRule cascades;

  Deletion(Dialect dialect, Session session, Interceptors interceptors, CascadeRule cascades) {
    this.dialect = dialect;
    this.session = session;
    this.interceptors = interceptors;
    this.cascades = cascades;
  }

  /** Returns how many rows went. */
  long run(Change change, LongSupplier statement) {
    long deleted = cascades.run(change, statement);
    if (interceptors.onDelete() == Interceptors.Mechanism.NONE && !interceptors.rowSecurity()) {
      return deleted;
    }
    // A row that is left may be one that another client has just added.
    for (int round = 1; anyLeft(change); round++) {
      long more = cascades.run(change, statement);
      if ((more == 0 || round == MOST_ROUNDS) && anyLeft(change)) {
        throw kept(change, more == 0 ? Code.CONFLICT : Code.RESOURCE_LOCKED);
      }
      deleted += more;
    }
    return deleted;
  }

  /** Refuses keys that matched no row, if the table might be hiding theirs. */
  void checkAbsent(Change change, long keys) {
    if (keys > 0 && interceptors.hidesRows()) {
      throw new Refusal(
          Code.CONFLICT,
          "Row-level security may hide rows of %s from Berth's role, and %s of the file's keys matched none that it sees. Nothing was deleted. Let the role see every row, or leave those keys out."
              .formatted(change.table(), keys));
    }
  }

  private boolean anyLeft(Change change) {
    return dialect.anyLeft(session, change, interceptors);
  }

  private Refusal kept(Change change, Code code) {
    String cause =
        switch (interceptors.onDelete()) {
          case TRIGGER -> "a trigger";
          case RULE -> "a rule";
          case NONE -> "row-level security";
        };
    return new Refusal(
        code,
        "Rows of %s are still there after the delete: %s keeps them%s. Nothing was loaded."
            .formatted(
                change.table(),
                cause,
                code == Code.CONFLICT ? "" : ", or another client keeps adding them"));
  }
}
