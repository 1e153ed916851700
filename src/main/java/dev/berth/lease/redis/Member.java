package dev.berth.lease.redis;

import dev.berth.database.Fault;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.settings.RedisAddress;
import dev.berth.node.settings.RedisSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisException;

/** One Redis server. It is asked only while it answers, so a hung one costs one bounded wait. */
public final class Member {
  private static final Log LOG = Log.of(Member.class);

  private final RedisAddress address;
  private final RedisClient client;

  /** Null while the member is up; otherwise the time for which it must now answer without fail. */
  private final AtomicReference<@Nullable Deadline> probation = new AtomicReference<>();

  Member(RedisAddress address, Duration timeout) {
    this.address = address;
    ConnectionPoolConfig pool = new ConnectionPoolConfig();
    pool.setMaxTotal(RedisSettings.POOL);
    pool.setMaxWait(timeout);
    pool.setJmxEnabled(false);
    DefaultJedisClientConfig.Builder connection =
        DefaultJedisClientConfig.builder()
            .serverDefaultProtocol()
            .timeoutMillis((int) timeout.toMillis())
            .database(address.database());
    address.user().ifPresent(connection::user);
    address.password().ifPresent(connection::password);
    if (address.tls()) {
      // These check the host name, and trust what the JVM trusts whatever Liberty's own default is.
      connection.sslOptions(SslOptions.builder().build());
    }
    client =
        RedisClient.builder()
            .hostAndPort(address.host(), address.port())
            .clientConfig(connection.build())
            .poolConfig(pool)
            .build();
  }

  public String name() {
    return address.toString();
  }

  public boolean isUp() {
    return probation.get() == null;
  }

  /** A script's answer; empty if it has none, or if the member is down. */
  Optional<String> run(Script script, List<String> keys, List<String> arguments) {
    return isUp() ? send(script, keys, arguments) : Optional.empty();
  }

  /**
   * Notices a failure before a load does, and takes a member back once it has answered for the life
   * of an entry: by then whatever it missed, ran late or read from a snapshot has lapsed.
   */
  void check() {
    Deadline wait = probation.get();
    boolean answered = send(Script.PROBE, List.of("berth:probe"), List.of()).isPresent();
    if (answered && wait != null && wait.passed() && probation.compareAndSet(wait, null)) {
      LOG.info("Redis " + name() + " answers again");
    }
  }

  void close() {
    probation.set(Deadline.after(Script.ENTRY_LIFE));
    client.close();
  }

  private Optional<String> send(Script script, List<String> keys, List<String> arguments) {
    try {
      return Optional.ofNullable((String) client.eval(script.text(), keys, arguments));
    } catch (JedisException e) {
      if (probation.getAndSet(Deadline.after(Script.ENTRY_LIFE)) == null) {
        LOG.warn(
            "Redis %s is unavailable, so its tables go straight to the database: %s"
                .formatted(name(), reason(e)));
      }
      // The idle connections have most likely gone the same way.
      client.getPool().clear();
      return Optional.empty();
    }
  }

  private String reason(JedisException failure) {
    // A server that does not know a command quotes its arguments.
    String words = Fault.messageOf(failure);
    return address.password().map(secret -> words.replace(secret, "***")).orElse(words);
  }
}
