package dev.berth.distribution;

import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;

class MariaDbScopedTokensIT extends ScopedTokensContract {
  @Override
  TestDatabase newDatabase() {
    return MariaDb.shared().newDatabase();
  }

  @Override
  String identityColumn() {
    return "id int auto_increment primary key";
  }
}
