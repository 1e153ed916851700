package dev.berth.lease.redis;

import java.util.List;
import java.util.Optional;

/** Where one cluster's lease lives: its member, and the keys that every {@link Script} takes. */
record Slot(Member member, String cluster, String name) {

  Optional<String> run(Script script, String... arguments) {
    String prefix = "berth:" + cluster;
    return member.run(
        script, List.of(prefix + ":lease:" + name, prefix + ":next:" + name), List.of(arguments));
  }
}
