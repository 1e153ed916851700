package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.LoadStore;
import dev.berth.node.Deadline;
import java.time.Duration;
import java.util.List;

/** Removes finished loads past the retention, with their rejected rows and their keys. */
public final class RetentionReaper {
  private static final Duration LONGEST_PERIOD = Duration.ofMinutes(1);

  private final Database database;
  private final LoadStore loads;
  private final Housekeeping housekeeping;
  private final Duration retention;

  public RetentionReaper(
      Database database, LoadStore loads, Housekeeping housekeeping, Duration retention) {
    this.database = database;
    this.loads = loads;
    this.housekeeping = housekeeping;
    this.retention = retention;
  }

  public Duration period() {
    return Deadline.shorter(retention.dividedBy(10).plusSeconds(1), LONGEST_PERIOD);
  }

  public void reap() {
    if (!database.control().get(this::expired).isEmpty()) {
      housekeeping.exclusively("retention reaper", () -> database.control().get(this::removeSome));
    }
  }

  private boolean removeSome(Session session) {
    List<String> ids = expired(session);
    if (!ids.isEmpty()) {
      loads.delete(session, ids);
    }
    return !ids.isEmpty();
  }

  private List<String> expired(Session session) {
    return loads.expired(session, retention, Housekeeping.BATCH);
  }
}
