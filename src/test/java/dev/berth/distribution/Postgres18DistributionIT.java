package dev.berth.distribution;

import dev.berth.testing.Postgres;

class Postgres18DistributionIT extends OnPostgres {
  @Override
  Postgres startServer() {
    return Postgres.start18();
  }
}
