package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.node.Deadline;
import java.time.Duration;
import java.util.List;

/** Removes finished loads past the retention, with their rejected rows and their keys. */
public final class RetentionReaper {
  private static final Duration LONGEST_PERIOD = Duration.ofMinutes(1);

  private final Database database;
  private final Housekeeping housekeeping;
  private final Duration retention;
  private final String expired;

  public RetentionReaper(Database database, Housekeeping housekeeping, Duration retention) {
    this.database = database;
    this.housekeeping = housekeeping;
    this.retention = retention;
    // The clock is read once, in a subquery, so that the index serves.
    expired =
        "select id from berth_load where updated_at < (select %s - ?) and finished_at is not null limit %s"
            .formatted(database.dialect().clock(), Housekeeping.BATCH);
  }

  public Duration period() {
    return Deadline.shorter(retention.dividedBy(10).plusSeconds(1), LONGEST_PERIOD);
  }

  public void reap() {
    if (!database.control().get(this::expired).isEmpty()) {
      housekeeping.exclusively("retention reaper", () -> database.control().get(this::removeBatch));
    }
  }

  private boolean removeBatch(Session session) {
    Object[] ids = expired(session).toArray();
    if (ids.length == 0) {
      return false;
    }
    String each = " in (" + Session.placeholders(ids.length) + ")";
    // Rejects first: without their record nothing would find them again.
    session.update("delete from berth_blob where kind = 'rejects' and load_id" + each, ids);
    session.update("delete from berth_load where id" + each, ids);
    return true;
  }

  private List<String> expired(Session session) {
    return session.query(expired, row -> row.getString(1), retention.toMillis());
  }
}
