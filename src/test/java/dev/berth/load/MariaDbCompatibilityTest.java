package dev.berth.load;

import dev.berth.testing.MariaDb;

class MariaDbCompatibilityTest extends MysqlContract {
  @Override
  protected MariaDb server() {
    return MariaDb.shared();
  }
}
