package dev.berth.database;

import dev.berth.node.NodeId;
import dev.berth.node.settings.DatabaseSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The target database as this node uses it: a dialect, its pools and the node's presence. */
public final class Database {
  /** The server's datasources. */
  public record DataSources(
      DataSource loads, DataSource control, DataSource reads, DataSource replica) {}

  private final Dialect dialect;
  private final Presence presence;
  private final Pool loads;
  private final Pool control;
  private final Pool reads;
  private final Optional<Replica> replica;

  public Database(Dialect dialect, DataSources sources, DatabaseSettings settings, NodeId node) {
    DatabaseSettings.Timeouts timeouts = settings.timeouts();
    this.dialect = dialect;
    presence = new Presence(dialect, settings, node, new Migrations(dialect, sources.control()));
    loads =
        new Pool(
            "loads",
            settings.poolSize(),
            sources.loads(),
            dialect,
            Duration.ZERO,
            presence::require);
    control =
        new Pool(
            "control",
            DatabaseSettings.CONTROL_POOL,
            sources.control(),
            dialect,
            timeouts.validate(),
            presence::require);
    reads =
        new Pool(
            "reads",
            DatabaseSettings.READ_POOL,
            sources.reads(),
            dialect,
            timeouts.pool(),
            presence::require);
    replica =
        settings
            .replicaUrl()
            .map(
                url ->
                    new Replica(
                        new Pool(
                            "replica",
                            DatabaseSettings.READ_POOL,
                            sources.replica(),
                            dialect,
                            timeouts.pool(),
                            () -> {})));
  }

  public Dialect dialect() {
    return dialect;
  }

  public Presence presence() {
    return presence;
  }

  /** For loads, which may rightly take hours. A {@link Watchdog} must watch each session. */
  public Pool loads() {
    return loads;
  }

  /**
   * For leases and bookkeeping. Each statement is short and commits by itself, so that a node which
   * freezes between two of them holds no lock that others need.
   */
  public Pool control() {
    return control;
  }

  /** For what users look at and for stored bodies, neither of which may hold up a renewal. */
  public Pool reads() {
    return reads;
  }

  /** Reads a list or a preview: something on which nothing is decided. */
  public <T> T browse(Function<Session, T> query) {
    return replica.flatMap(standby -> standby.tryTo(query)).orElseGet(() -> reads.get(query));
  }

  public Optional<Replica> replica() {
    return replica;
  }

  public List<Pool> pools() {
    return Stream.concat(Stream.of(loads, control, reads), replica.map(Replica::pool).stream())
        .toList();
  }

  /** Refuses further use, gives up the node's presence, and closes an embedded database. */
  public void close() {
    presence.close();
  }
}
