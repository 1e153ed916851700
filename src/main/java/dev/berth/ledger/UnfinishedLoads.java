package dev.berth.ledger;

import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import dev.berth.wire.StoredOptions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Queries on the loads that are queued or running, on any node. */
public final class UnfinishedLoads {
  /** A background load that is the oldest of its table, or the first of a batch of such loads. */
  public record Head(String id, String leaseName, @Nullable String token) {}

  /**
   * A load whose sender is waiting for the answer. The first unfinished load of a batch stands for
   * it.
   *
   * @param watched whether its node holds a presence lock
   * @param silence the time since its node last wrote its record
   */
  public record Direct(
      String id,
      @Nullable String batchId,
      String owner,
      boolean watched,
      Duration silence,
      String leaseName) {}

  /** What a token's background loads keep in the database. */
  public record Usage(@Nullable String token, long loads, long bytes) {}

  /** Parts without a record are another node's that are still arriving, or what a crash left. */
  private static final String USAGE =
      """
      select token_name, count(*), sum(bytes) from berth_load
      where finished_at is null and background group by token_name
      union all
      select null, 0, count(*) * %s from berth_blob b
      where kind = 'body' and part > 0 and not exists (select 1 from berth_load l where l.id = b.load_id)"""
          .formatted(BlobStore.PART);

  private final String clock;

  public UnfinishedLoads(Dialect dialect) {
    clock = dialect.clock();
  }

  /**
   * Those that may start now, oldest first. A batch has one place in all of its tables' queues,
   * that of its first load, so two batches never wait for each other.
   */
  public List<Head> heads(Session session) {
    return session.query(
        """
        select id, lease_name, token_name from (
          select placed.*, max(place) over (partition by arrival) as last_place from (
            select arrived.*, rank() over (partition by lease_name order by arrival) as place from (
              select id, lease_name, token_name, not_before, seq,
                min(seq) over (partition by coalesce(batch_id, id)) as arrival
              from berth_load where finished_at is null and background) arrived) placed) waiting
        where seq = arrival and last_place = 1 and not_before <= %s order by seq"""
            .formatted(clock),
        row -> new Head(row.getString(1), row.getString(2), row.getString(3)));
  }

  public List<Direct> direct(Session session) {
    Set<String> batches = new HashSet<>();
    return session
        .query(
            "select id, batch_id, owner, watched, %s - updated_at, lease_name, seq from berth_load where finished_at is null and not background"
                .formatted(clock),
            row ->
                Map.entry(
                    row.getLong(7),
                    new Direct(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        Duration.ofMillis(row.getLong(5)),
                        row.getString(6))))
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .filter(load -> load.batchId() == null || batches.add(load.batchId()))
        .toList();
  }

  public List<Usage> usage(Session session) {
    return session.query(USAGE, row -> new Usage(row.getString(1), row.getLong(2), row.getLong(3)));
  }

  /** Whether a background load that may remove rows is waiting for a table, or running. */
  public boolean anyButAppends(Session session, TableName table) {
    return session
        .query(
            "select options from berth_load where lease_name = ? and finished_at is null"
                + " and background and options like '%mode=%'",
            row -> StoredOptions.read(row.getString(1)).mode(), table.leaseName())
        .stream()
        .anyMatch(mode -> !mode.equals(Mode.APPEND.toString()));
  }

  /** How long the load that runs on a table said it would still take. */
  public Duration remaining(Session session, String leaseName) {
    return session.one(
        "select max(remaining_millis) from berth_load"
            + " where lease_name = ? and finished_at is null and status = 'running'",
        row -> Duration.ofMillis(row.getLong(1)),
        leaseName);
  }
}
