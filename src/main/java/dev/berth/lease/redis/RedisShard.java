package dev.berth.lease.redis;

import dev.berth.database.SqlError;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.settings.RedisAddress;
import dev.berth.node.settings.RedisSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisException;

/** One Redis server. It is asked only while it answers, so a hung one costs one bounded wait. */
public final class RedisShard {
  private static final Log LOG = Log.of(RedisShard.class);

  private final RedisAddress address;
  private final RedisClient client;
  private final LivenessSubscription subscription;
  private volatile boolean up = true;

  /** Runs from the first answer after a failure. */
  private @Nullable Deadline probation;

  RedisShard(RedisAddress address, Duration timeout) {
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
    HostAndPort server = new HostAndPort(address.host(), address.port());
    JedisClientConfig config = connection.build();
    client =
        RedisClient.builder().hostAndPort(server).clientConfig(config).poolConfig(pool).build();
    subscription = new LivenessSubscription(server, config);
  }

  public String name() {
    return address.toString();
  }

  public boolean isUp() {
    return up;
  }

  /** A ticket that names this node's {@link LivenessSubscription} to the member, if it has one. */
  String ticket(String attempt) {
    return attempt + subscription.channel().map(channel -> "@" + channel).orElse("");
  }

  /** A script's answer; empty if it has none, or if the member is down. */
  Optional<String> run(LuaScript script, List<String> keys, List<String> arguments) {
    return isUp() ? send(script, keys, arguments) : Optional.empty();
  }

  /** Notices a failure before a load does, and the recovery after it. */
  void check() {
    if (send(LuaScript.PROBE, List.of("berth:probe"), List.of()).isPresent()) {
      answered();
      subscription.keepSubscribed();
    }
  }

  void close() {
    up = false;
    subscription.close();
    client.close();
  }

  private Optional<String> send(LuaScript script, List<String> keys, List<String> arguments) {
    try {
      return Optional.ofNullable((String) client.eval(script.text(), keys, arguments));
    } catch (JedisException e) {
      failed(e);
      // The idle connections are most likely broken too.
      client.getPool().clear();
      return Optional.empty();
    }
  }

  /**
   * Uses the server again once it has answered for as long as an entry lives. By then whatever it
   * missed, ran late or read from a snapshot has lapsed.
   */
  private synchronized void answered() {
    if (up) {
      return;
    }
    if (probation == null) {
      probation = Deadline.after(LuaScript.ENTRY_LIFE);
    } else if (probation.passed()) {
      up = true;
      LOG.info("Redis " + name() + " answers again");
    }
  }

  private synchronized void failed(JedisException failure) {
    probation = null;
    if (up) {
      up = false;
      LOG.warn(
          "Redis %s is unavailable, so its tables go straight to the database: %s"
              .formatted(name(), reason(failure)));
    }
  }

  private String reason(JedisException failure) {
    // A server that does not know a command quotes its arguments.
    String words = SqlError.messageOf(failure);
    return address.password().map(secret -> words.replace(secret, "***")).orElse(words);
  }
}
