package dev.berth.lease;

import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;

class MariaDbLeaseStoreTest extends LeaseStoreContract {
  @Override
  protected TestDatabase newDatabase() {
    return MariaDb.shared().newDatabase();
  }
}
