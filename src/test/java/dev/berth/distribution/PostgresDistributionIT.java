package dev.berth.distribution;

import dev.berth.testing.Postgres;

/** The machine's own PostgreSQL. */
class PostgresDistributionIT extends OnPostgres {
  @Override
  Postgres startServer() {
    return Postgres.start();
  }
}
