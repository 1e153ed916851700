package dev.berth.distribution;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Problem;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What {@code cascade=true} takes of a token, and of a MariaDB user that lacks PROCESS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CascadeRightsIT {
  @AutoClose private MariaDb server;
  @AutoClose private NodeProcess node;
  private TestDatabase database;

  @BeforeAll
  void start() {
    server = MariaDb.startMariaDb();
    database = server.newDatabase();
    node = node(database).start();
  }

  @Test
  void tokenNeedsDeleteOnEveryTableThatItsLoadReaches() {
    for (String child : new String[] {"shop_lines", "ledger"}) {
      database.run(
          "create table shop_of_%s (id int primary key)".formatted(child),
          "insert into shop_of_%s values (1)".formatted(child),
          "create table %1$s (id int, foreign key (id) references shop_of_%1$s (id) on delete cascade)"
              .formatted(child),
          "insert into %s values (1)".formatted(child));
    }
    Api deleter = node.api().withToken("deleter");
    Api replacer = node.api().withToken("replacer");

    Problem unasked = deleter.post("shop_of_ledger?mode=delete", "id\n1\n").problem();
    assertThat(unasked.code()).isEqualTo("CONFLICT");
    assertThat(unasked.detail()).doesNotContain(".ledger", "cascade=true");
    assertThat(deleter.post("shop_of_ledger?mode=delete&cascade", "id\n1\n").status())
        .isEqualTo(403);
    String id = deleter.accept("shop_of_ledger?mode=delete&cascade", "id\n1\n").id();
    until(() -> deleter.status(id).status().finished());
    assertThat(deleter.status(id).error().code()).isEqualTo("FORBIDDEN");
    assertThat(replacer.post("shop_of_shop_lines?mode=replace&cascade", "id\n1\n").status())
        .isEqualTo(403);
    assertThat(database.count("ledger") + database.count("shop_lines")).isEqualTo(2);

    deleter.post("shop_of_shop_lines?mode=delete&cascade", "id\n1\n").load();
    assertThat(database.count("shop_lines")).isZero();
  }

  @Test
  void withoutProcessALoadThatMightCascadeIsRefused() {
    TestDatabase blind = server.newDatabase();
    blind.run(
        "create user blind@'127.0.0.1'",
        "grant all on %s.* to blind@'127.0.0.1'".formatted(blind.value("select database()")),
        "create table shop_t (id int primary key, code int unique, v int)");
    try (NodeProcess other = node(blind).with("BERTH_DB_USER", "blind").start()) {
      Api owner = other.api().withToken("owner");
      owner.post("shop_t?mode=replace", "id,code,v\n1,1,1\n2,2,2\n").load();
      owner.post("shop_t?mode=upsert", "id,code,v\n1,1,5\n").load();

      for (String mode : new String[] {"replace", "delete", "upsert"}) {
        Problem problem = owner.post("shop_t?mode=" + mode, "id,code,v\n1,9,1\n").problem();
        assertThat(problem.code()).isEqualTo("CONFLICT");
        assertThat(problem.detail()).contains("PROCESS", "cascade=true");
      }
      assertThat(
              other
                  .api()
                  .withToken("deleter")
                  .post("shop_t?mode=delete&cascade", "id\n1\n")
                  .status())
          .isEqualTo(403);
      assertThat(owner.post("shop_t?mode=delete&cascade", "id\n1\n").load().rowsLoaded()).isOne();
    }
  }

  private static NodeProcess node(TestDatabase database) {
    return new NodeProcess(database)
        .with("BERTH_TOKEN", "owner")
        .with("BERTH_TOKENS_DELETER_SECRET", "deleter")
        .with("BERTH_TOKENS_DELETER_TABLES", "shop_*")
        .with("BERTH_TOKENS_DELETER_MODES", "delete")
        .with("BERTH_TOKENS_REPLACER_SECRET", "replacer")
        .with("BERTH_TOKENS_REPLACER_TABLES", "shop_*")
        .with("BERTH_TOKENS_REPLACER_MODES", "replace");
  }
}
