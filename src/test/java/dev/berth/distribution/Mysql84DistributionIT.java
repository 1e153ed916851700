package dev.berth.distribution;

import dev.berth.testing.MariaDb;

/** With local_infile off, as MySQL comes. */
class Mysql84DistributionIT extends OnMysql {
  @Override
  MariaDb startServer() {
    return MariaDb.startMysql84("--local-infile=0");
  }
}
