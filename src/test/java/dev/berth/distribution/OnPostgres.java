package dev.berth.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import java.net.URLEncoder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** PostgreSQL, with a role that has every time limit that the server knows. */
abstract class OnPostgres extends DistributionContract {
  static final String ROLE = "loader";

  @AutoClose Postgres server;

  abstract Postgres startServer();

  @Override
  TestDatabase startDatabase() {
    server = startServer();
    TestDatabase fresh = server.newDatabaseFor(ROLE, "");
    fresh.run("alter role " + ROLE + " password '" + PASSWORD + "'");
    fresh
        .column(
            "select name from pg_settings where name ~ '^(statement|transaction|idle_.*session)_timeout$'")
        .forEach(limit -> fresh.run("alter role " + ROLE + " set " + limit + " = '1s'"));
    server.requirePasswordOf(ROLE);
    return fresh;
  }

  @Override
  String credentials() {
    return "user=" + ROLE + "&password=" + URLEncoder.encode(PASSWORD, UTF_8);
  }

  @Override
  void createForBerth(String... statements) {
    database.run("set role " + ROLE + "; " + String.join("; ", statements));
  }

  @Test
  void loadOutlastsTheTimeLimitsOfItsRole() {
    createForBerth("create table slow (id bigint, rested text default pg_sleep(1.5)::text)");

    assertThat(api.post("slow", "id\n1\n").load().rowsLoaded()).isOne();
    assertThat(node.log()).doesNotContain("database is unavailable");
  }
}
