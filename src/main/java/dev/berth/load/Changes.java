package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The records that any node has changed since the last look. For one thread. */
public final class Changes {
  /** A record is stamped before its commit, so it may come into sight this much later. */
  private static final Duration OVERLAP = Duration.ofSeconds(3);

  private static final int PER_QUERY = 500;

  private record Stamp(String id, String state) {}

  private final Database database;
  private final History history;
  private final String recent;
  private Map<String, Stamp> seen = new HashMap<>();
  private long lookedAt = -1;

  public Changes(Database database, History history) {
    this.database = database;
    this.history = history;
    recent =
        """
        select id, concat(status, attempts, ' ', rows_read, ' ', bytes, ' ', bytes_read)
        from berth_load l where updated_at > ?
          and not exists (select 1 from berth_hidden h where h.load_id = l.id and h.decided)
        order by updated_at""";
  }

  /** After a {@link #forget}, the first look finds what changed in the last moments. */
  public void look(Consumer<Stored> onChange) {
    database.reads().run(session -> look(session, onChange));
  }

  /** Nobody is watching, so the next look need not catch up. */
  public void forget() {
    lookedAt = -1;
    seen = new HashMap<>();
  }

  private void look(Session session, Consumer<Stored> onChange) {
    long now = session.one("select " + database.dialect().clock(), row -> row.getLong(1));
    List<Stamp> stamps =
        session.query(
            recent,
            row -> new Stamp(row.getString(1), row.getString(2)),
            (lookedAt < 0 ? now : lookedAt) - OVERLAP.toMillis());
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
      history.forEach(
          session, changed.subList(from, Math.min(changed.size(), from + PER_QUERY)), onChange);
    }
    seen = current;
    lookedAt = now;
  }
}
