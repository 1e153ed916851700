package dev.berth.distribution;

import dev.berth.testing.MariaDb;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;

/** MySQL or MariaDB. */
abstract class OnMysql extends DistributionContract {
  @AutoClose MariaDb server;

  abstract MariaDb startServer();

  @Override
  TestDatabase startDatabase() {
    server = startServer();
    server.asRoot("alter user berth@'127.0.0.1' identified by '" + PASSWORD + "'");
    return server.newDatabase();
  }

  @Override
  String credentials() {
    return "user=berth&password=" + PASSWORD + "&allowPublicKeyRetrieval=true";
  }
}
