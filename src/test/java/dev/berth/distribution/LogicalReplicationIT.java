package dev.berth.distribution;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import org.junit.jupiter.api.Test;

/** A schema that is published whole, with the tables that loads create in it. */
class LogicalReplicationIT {
  @Test
  void subscriberFollowsNewTables() {
    try (Postgres publisher = Postgres.start("wal_level=logical");
        Postgres subscriber = Postgres.start("wal_retrieve_retry_interval=100ms")) {
      TestDatabase source = publisher.newDatabaseFor("loader", "");
      TestDatabase copy = subscriber.newDatabase();
      String tables = "create schema sales; create table sales.known (id bigint, note text)";
      source.run(
          tables,
          "grant all on schema sales to loader; grant insert on sales.known to loader",
          "create publication everything for tables in schema sales");
      copy.run(
          tables,
          "create table sales.large (id bigint, note text)",
          "create table sales.keyed (id bigint primary key, note text)",
          "create subscription everything connection 'host=127.0.0.1 port=%s user=berth dbname=%s' publication everything"
              .formatted(publisher.port(), source.value("select current_database()")));
      until(() -> copy.count("pg_subscription_rel where srsubstate = 'r'") == 1);

      try (NodeProcess node = new NodeProcess(source).with("BERTH_SCHEMAS", "sales").start()) {
        node.api().post("large", Csv.rows(1, 40_000)).load();
        node.api().post("keyed?mode=upsert&key=id", Csv.rows(1, 3)).load();
        node.api().post("known", Csv.rows(1, 2)).load();
      }

      until(() -> copy.count("sales.known") == 2);
      copy.run("alter subscription everything refresh publication");
      until(() -> copy.count("sales.large") == 40_000 && copy.count("sales.keyed") == 3);
      assertThat(subscriber.log()).doesNotContain("berth_new");
    }
  }
}
