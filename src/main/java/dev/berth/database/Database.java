package dev.berth.database;

import dev.berth.node.NodeId;
import dev.berth.node.Sha256;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.node.settings.Login;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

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
  private final String address;
  private volatile @Nullable String identity;

  public Database(Dialect dialect, DataSources sources, DatabaseSettings settings, NodeId node) {
    DatabaseSettings.Timeouts timeouts = settings.timeouts();
    Login login = settings.primary();
    this.dialect = dialect;
    // Without the URL's parameters, which may rightly differ from node to node.
    address = login.url().orElse("").replaceFirst("\\?.*", "");
    // A migration may have to wait for the loads of other nodes.
    Connections migrating = new Connections(sources.control(), login, dialect, timeouts.lock());
    presence =
        new Presence(dialect, settings, node, new Migrations(dialect, migrating.asDataSource()));
    loads =
        new Pool(
            "loads",
            settings.poolSize(),
            new Connections(sources.loads(), login, dialect, Duration.ZERO),
            presence::require);
    control =
        new Pool(
            "control",
            DatabaseSettings.CONTROL_POOL,
            new Connections(sources.control(), login, dialect, timeouts.validate()),
            presence::require);
    reads =
        new Pool(
            "reads",
            DatabaseSettings.READ_POOL,
            new Connections(sources.reads(), login, dialect, timeouts.pool()),
            presence::require);
    replica =
        settings
            .replica()
            .map(standby -> new Connections(sources.replica(), standby, dialect, timeouts.pool()))
            .map(
                standby ->
                    new Replica(
                        new Pool("replica", DatabaseSettings.READ_POOL, standby, () -> {})));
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

  /** For users' queries and for stored bodies, neither of which may hold up a renewal. */
  public Pool reads() {
    return reads;
  }

  /**
   * Reads a list or a preview: from the replica if there is one, since stale rows do no harm here.
   */
  public <T> T browse(Function<Session, T> query) {
    return replica.flatMap(standby -> standby.tryTo(query)).orElseGet(() -> reads.get(query));
  }

  /**
   * Tells this cluster from others that share something with it. An address alone would not, since
   * localhost is another database on every machine; the time at which Berth's tables were made
   * would not either, since a restored copy has the same. Only the first call asks the database.
   */
  public String identity() {
    String known = identity;
    if (known == null) {
      String sql =
          "select min(%s) from %s"
              .formatted(
                  dialect.quoting().of("installed_on"),
                  dialect.quoting().of("berth_schema_history"));
      String created = control.get(session -> session.one(sql, row -> row.getString(1)));
      known = HexFormat.of().formatHex(Sha256.of(address, presence.schema(), created), 0, 8);
      identity = known;
    }
    return known;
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
    dialect.signals().close();
    presence.close();
  }
}
