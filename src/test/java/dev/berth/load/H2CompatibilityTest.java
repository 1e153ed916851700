package dev.berth.load;

import dev.berth.testing.TestDatabase;

class H2CompatibilityTest extends CompatibilityTest {
  @Override
  protected TestDatabase newDatabase() {
    return TestDatabase.h2();
  }
}
