package dev.berth.distribution;

import dev.berth.testing.MariaDb;

class MariaDbDistributionIT extends OnMysql {
  @Override
  MariaDb startServer() {
    return MariaDb.startMariaDb();
  }
}
