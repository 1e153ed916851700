package dev.berth.ledger;

import dev.berth.database.Database;
import dev.berth.database.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The records that any node has changed since the last poll. For one thread. */
public final class ChangeFeed {
  /** A record is stamped before its commit, so it may come into sight this much later. */
  private static final Duration OVERLAP = Duration.ofSeconds(3);

  private static final int PER_QUERY = 500;

  private record Stamp(String id, String state) {}

  private final Database database;
  private final LoadQueries queries;
  private final String recent;
  private Map<String, Stamp> seen = new HashMap<>();
  private long polledAt = -1;

  public ChangeFeed(Database database, LoadQueries queries) {
    this.database = database;
    this.queries = queries;
    recent =
        """
        select id, concat(status, attempts, ' ', rows_read, ' ', bytes, ' ', bytes_read)
        from berth_load l where updated_at > ?
          and not exists (select 1 from berth_hidden h where h.load_id = l.id and h.decided)
        order by updated_at""";
  }

  /** After a {@link #forget}, the first poll finds what changed in the last moments. */
  public void poll(Consumer<LoadRecord> onChange) {
    database.reads().run(session -> poll(session, onChange));
  }

  /** Nobody is watching, so the next poll need not catch up. */
  public void forget() {
    polledAt = -1;
    seen = new HashMap<>();
  }

  private void poll(Session session, Consumer<LoadRecord> onChange) {
    long now = session.one("select " + database.dialect().clock(), row -> row.getLong(1));
    List<Stamp> stamps =
        session.query(
            recent,
            row -> new Stamp(row.getString(1), row.getString(2)),
            (polledAt < 0 ? now : polledAt) - OVERLAP.toMillis());
    List<String> changed = new ArrayList<>();
    Map<String, Stamp> current = new HashMap<>();
    for (Stamp stamp : stamps) {
      current.put(stamp.id(), stamp);
      Stamp before = seen.get(stamp.id());
      if (before == null || !before.state().equals(stamp.state())) {
        changed.add(stamp.id());
      }
    }
    for (int from = 0; from < changed.size(); from += PER_QUERY) {
      queries.forEach(
          session, changed.subList(from, Math.min(changed.size(), from + PER_QUERY)), onChange);
    }
    seen = current;
    polledAt = now;
  }
}
