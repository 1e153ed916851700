package dev.berth.lease.redis;

import java.util.List;
import java.util.Optional;

/** Where one cluster's lease lives: its member, and the keys that every {@link LuaScript} takes. */
record LeaseKeys(RedisShard member, String cluster, String name) {

  Optional<String> run(LuaScript script, String... arguments) {
    String prefix = "berth:" + cluster;
    return member.run(
        script, List.of(prefix + ":lease:" + name, prefix + ":next:" + name), List.of(arguments));
  }
}
