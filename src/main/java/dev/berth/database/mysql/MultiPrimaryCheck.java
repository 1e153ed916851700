package dev.berth.database.mysql;

import static java.util.stream.Collectors.toMap;

import dev.berth.database.Session;
import dev.berth.node.settings.BadSetting;
import java.util.Map;

/**
 * Clusters in which several servers take writes. Named locks, row locks and KILL each reach one
 * server, so there neither the presence of a node nor the fence of a load would hold.
 */
final class MultiPrimaryCheck {
  /** A server lists only the variables that it has, and needs no right to. */
  private static final String VARIABLES =
      """
      show global variables where variable_name in ('wsrep_on', 'wsrep_provider',
        'group_replication_group_name', 'group_replication_single_primary_mode')""";

  private MultiPrimaryCheck() {}

  static void refuseSeveralWriters(Session session) {
    Map<String, String> server =
        session
            .query(VARIABLES, row -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    // Percona has no global wsrep_on, and runs alone if it has no provider.
    if (!"OFF".equals(server.get("wsrep_on")) && isSet(server, "wsrep_provider")) {
      throw refusal("a Galera cluster (wsrep)", "Use a server that is not in such a cluster.");
    }
    if ("OFF".equals(server.get("group_replication_single_primary_mode"))
        && isSet(server, "group_replication_group_name")) {
      throw refusal(
          "a replication group in multi-primary mode", "Run the group in single-primary mode.");
    }
  }

  private static boolean isSet(Map<String, String> server, String name) {
    return !server.getOrDefault(name, "").matches("(?i)|none|null");
  }

  private static BadSetting refusal(String cluster, String remedy) {
    return BadSetting.of(
        "db.url",
        "leads to a member of %s. Its locks hold on one server only, so Berth's nodes would take each other for dead and write one table at once. %s"
            .formatted(cluster, remedy));
  }
}
