package dev.berth.lease;

import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;

class PostgresLeaseStoreTest extends LeaseStoreContract {
  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }
}
