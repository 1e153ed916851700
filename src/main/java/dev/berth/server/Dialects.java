package dev.berth.server;

import dev.berth.database.Database;
import dev.berth.database.Dialect;
import dev.berth.database.h2.H2Dialect;
import dev.berth.database.mysql.MysqlDialect;
import dev.berth.database.postgresql.PostgresDialect;
import dev.berth.node.settings.DatabaseSettings;

/** The one place that knows every kind of database. */
final class Dialects {
  private Dialects() {}

  static Dialect of(DatabaseSettings settings, Database.DataSources sources) {
    return switch (settings.kind()) {
      case H2 -> new H2Dialect(settings, sources.control());
      case POSTGRESQL -> new PostgresDialect(settings);
      case MYSQL -> new MysqlDialect(settings);
    };
  }
}
