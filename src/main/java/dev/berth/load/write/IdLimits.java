package dev.berth.load.write;

import dev.berth.database.Dialect;
import dev.berth.database.IdentityRange;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The ids that a sender without {@code alter} may not load. One large id would use up a sequence,
 * which other tables may share and no rollback moves back.
 */
final class IdLimits {
  /** The ids above {@code highest} are refused, up to the end of the sequence's range. */
  record Limit(long highest, long end) {
    static final Limit NONE = new Limit(Long.MAX_VALUE, Long.MAX_VALUE);

    void check(long id, Column column, long line) {
      if (id > highest && id <= end) {
        throw Refusal.ofRow(
                Code.FORBIDDEN,
                line,
                "has the id %s, which would move the sequence of %s into the last half of its range. That takes the mode alter."
                    .formatted(id, column.name()))
            .inColumn(column.name());
      }
    }
  }

  private final Dialect dialect;
  private final Session session;
  private final Map<List<Object>, Limit> limits = new HashMap<>();

  IdLimits(Dialect dialect, Session session) {
    this.dialect = dialect;
    this.session = session;
  }

  /** Asks the database once for all the loads of a group. */
  Limit of(TableName table, Column column) {
    return limits.computeIfAbsent(
        List.of(table, column.name()),
        unused ->
            dialect
                .identityRange(session, table, column)
                .map(range -> limit(range, column))
                .orElse(Limit.NONE));
  }

  /** A sequence that is wider than its column is used up once it passes the column's range. */
  private static Limit limit(IdentityRange range, Column column) {
    long middle = Math.max(0, range.first()) / 2 + Math.min(range.last(), column.type().max()) / 2;
    return new Limit(Math.max(middle, range.current()), range.last());
  }
}
