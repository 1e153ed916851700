package dev.berth.load;

import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;

class PostgresCompatibilityTest extends CompatibilityTest {
  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }
}
