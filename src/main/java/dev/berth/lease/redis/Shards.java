package dev.berth.lease.redis;

import dev.berth.node.Sha256;
import dev.berth.node.settings.RedisSettings;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Routes each lease name to one member by rendezvous hashing: nodes agree whatever the order of
 * their lists, and a member that joins or leaves moves only its own names. A member that is down
 * keeps its names, because nodes would not agree on when to move them.
 */
public final class Shards implements AutoCloseable {
  private final List<RedisShard> members;

  /** Connects to nothing until it is used. */
  public Shards(RedisSettings settings) {
    members =
        settings.members().stream()
            .map(address -> new RedisShard(address, settings.timeout()))
            .toList();
  }

  public List<RedisShard> members() {
    return members;
  }

  RedisShard memberFor(String name) {
    return Collections.max(
        members, Comparator.comparing(member -> Sha256.of(member.name(), name), Arrays::compare));
  }

  @Override
  public void close() {
    members.forEach(RedisShard::close);
  }
}
