package dev.berth.database;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Brings Berth's own tables up to date, beside other people's tables and their Flyway history. */
final class Migrations implements Runnable {
  private final Dialect dialect;
  private final DataSource dataSource;

  Migrations(Dialect dialect, DataSource dataSource) {
    this.dialect = dialect;
    this.dataSource = dataSource;
  }

  @Override
  public void run() {
    Flyway.configure(Migrations.class.getClassLoader())
        .dataSource(dataSource)
        .locations("classpath:" + dialect.migrations())
        .failOnMissingLocations(true)
        .table("berth_schema_history")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }
}
