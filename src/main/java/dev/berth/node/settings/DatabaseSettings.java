package dev.berth.node.settings;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The target database.
 *
 * @param poolSize the connections for loads, and so the most loads that write at once
 * @param presence whether the node holds a database lock that shows it is alive
 */
public record DatabaseSettings(
    DatabaseKind kind,
    Login primary,
    Optional<Login> replica,
    Timeouts timeouts,
    int poolSize,
    boolean presence) {

  /** The sizes of the pools that no setting changes. Liberty reads its own from server.xml. */
  public static final int CONTROL_POOL = 4;

  public static final int READ_POOL = 4;

  /**
   * The bounds on waiting for a database.
   *
   * @param lock how long a load waits for a lock that another client of the database holds
   */
  public record Timeouts(
      Duration connect, Duration pool, Duration validate, Duration keepaliveIdle, Duration lock) {}

  static DatabaseSettings read(SettingsReader source) {
    DatabaseKind kind =
        DatabaseKind.valueOf(
            source
                .choice(
                    "db.kind", Arrays.stream(DatabaseKind.values()).map(Object::toString).toList())
                .toUpperCase(Locale.ROOT));
    Login primary = Login.read(source, "db", kind);
    Login replica = Login.read(source, "db.replica", kind);
    if (primary.url().isEmpty() && kind != DatabaseKind.H2) {
      throw BadSetting.of("db.url", "is needed, since berth.db.kind is " + kind + ".");
    }
    Duration connect = source.wholeSeconds("db.connect.timeout");
    return new DatabaseSettings(
        kind,
        primary,
        replica.url().map(url -> replica.withDefaults(primary)),
        new Timeouts(
            connect,
            waitTimeout(source, connect),
            source.wholeSeconds("db.validate.timeout"),
            source.wholeSeconds("db.keepalive.idle"),
            source.wholeSeconds("db.lock.timeout")),
        source.number("db.pool.size", 1, 1000),
        source.flag("db.presence"));
  }

  /** By default, waiting for the pool lasts at least as long as opening a connection may. */
  private static Duration waitTimeout(SettingsReader source, Duration connect) {
    Duration wait = source.wholeSeconds("db.wait.timeout");
    return source.text("db.wait.timeout").isEmpty() && wait.compareTo(connect) < 0 ? connect : wait;
  }

  /** The most connections that the node opens: its pools, its presence and its listener. */
  public int connections() {
    return poolSize + CONTROL_POOL + READ_POOL * (replica.isPresent() ? 2 : 1) + 2;
  }

  @Override
  public String toString() {
    return "DatabaseSettings[" + kind + "]";
  }
}
