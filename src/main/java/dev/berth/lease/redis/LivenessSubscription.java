package dev.berth.lease.redis;

import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/**
 * A subscription that ends with this process. Nothing is ever published to it: a {@link LuaScript}
 * counts its channel's subscribers, and so tells a dead node's entry from a live one's.
 */
final class LivenessSubscription {
  private final String channel = "berth:alive:" + UUID.randomUUID();
  private final HostAndPort server;
  private final JedisClientConfig config;
  private volatile @Nullable Connection connection;
  private volatile boolean wanted = true;

  LivenessSubscription(HostAndPort server, JedisClientConfig config) {
    this.server = server;
    this.config = config;
  }

  /** Empty while there is no subscription. */
  Optional<String> channel() {
    return connection == null ? Optional.empty() : Optional.of(channel);
  }

  /** Checks the subscription, or makes one. */
  synchronized void keepSubscribed() {
    Connection line = connection;
    try {
      if (line != null) {
        line.executeCommand(Protocol.Command.PING);
      } else if (wanted) {
        line = new Connection(server, config);
        line.sendCommand(Protocol.Command.SUBSCRIBE, channel);
        line.getOne();
        connection = line;
      }
    } catch (JedisException e) {
      connection = null;
      cut(line);
      // If the Redis user may not subscribe, a dead node's entries simply expire.
      if (e instanceof JedisDataException && String.valueOf(e.getMessage()).startsWith("NOPERM")) {
        wanted = false;
      }
    }
    if (!wanted) {
      close();
    }
  }

  /** Does not wait for a {@link #keepSubscribed} that is under way. */
  void close() {
    wanted = false;
    cut(connection);
    connection = null;
  }

  private static void cut(@Nullable Connection line) {
    try {
      if (line != null) {
        line.close();
      }
    } catch (JedisException e) {
      // The socket is closed all the same.
    }
  }
}
