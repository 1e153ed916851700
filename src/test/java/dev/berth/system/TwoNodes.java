package dev.berth.system;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;

/** What the parts of {@link ClusterIT} run against. They share it because nodes start slowly. */
interface TwoNodes {
  TestDatabase database();

  NodeProcess a();

  NodeProcess b();
}
