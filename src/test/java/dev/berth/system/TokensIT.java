package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.EventListener;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.RawRequest;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node with tokens, on a database user with the least rights and an awkward password. */
class TokensIT {
  private static final String PASSWORD = " p${a}s's\\//wörd, ";
  private static final String OWNER = "own${er}-secret";
  private static Postgres postgres;
  private static TestDatabase database;
  private static NodeProcess node;
  private static Api owner;
  private static Api partner;
  private static Api analyst;

  @BeforeAll
  static void start() {
    postgres = Postgres.start();
    database = postgres.newDatabase();
    database.run(
        "create role loader login password '" + PASSWORD.replace("'", "''") + "'",
        "grant create on schema public to loader",
        "create schema other authorization loader",
        "create table closed (id bigint)");
    postgres.requirePasswordOf("loader");
    node =
        new NodeProcess(database)
            .with("BERTH_DB_USER", "loader")
            .with("BERTH_DB_PASSWORD", PASSWORD)
            .with("BERTH_SCHEMAS", "public,other")
            .with("BERTH_TOKEN", OWNER)
            .with("BERTH_TOKENS_PARTNER_SECRET", "partner-secret")
            .with("BERTH_TOKENS_PARTNER_TABLES", "sales_*")
            .with("MP_CONFIG_PROFILE", "prod")
            .with("_PROD_BERTH_TOKENS_ANALYST_SECRET", "analyst-secret")
            .with("_PROD_BERTH_TOKENS_ANALYST_TABLES", "sales_eu")
            .with("_PROD_BERTH_TOKENS_ANALYST_MODES", "read")
            .with("_DEV_BERTH_TOKENS_GUEST_SECRET", "guest-secret")
            .with("_DEV_BERTH_TOKENS_GUEST_TABLES", "*")
            .with(
                "JVM_ARGS",
                "-Xmx256m -XX:TieredStopAtLevel=1 -Dberth.db.url=jdbc:postgresql://127.0.0.1:1/none"
                    + " -D%prod.berth.db.url="
                    + database.settings().get("BERTH_DB_URL"))
            .start();
    owner = node.api().withToken(OWNER);
    partner = node.api().withToken("partner-secret");
    analyst = node.api().withToken("analyst-secret");
    for (String table : List.of("sales_eu", "sales_us", "payroll", "other.sales_eu")) {
      owner.post(table, Csv.rows(1, 1)).load();
    }
  }

  @AfterAll
  static void stop() {
    node.close();
    postgres.close();
    assertThat(node.log()).doesNotContain("-secret", "wörd");
  }

  @Test
  void everythingUnderV1NeedsAToken() throws IOException {
    for (String path :
        List.of(
            "v1/tables",
            "v1/loads",
            "v1/leases",
            "v1/node",
            "v1/events",
            "x/../v1/node",
            "%761/node")) {
      assertThat(node.api().get(path).status()).as(path).isEqualTo(401);
    }
    assertThat(node.api().withToken("own").post("payroll", "id\n1\n").problem().code())
        .isEqualTo("UNAUTHENTICATED");
    try (RawRequest named =
        new RawRequest(
            node, "GET /v1/tables", "Host: berth.example", "Authorization: Bearer " + OWNER)) {
      assertThat(named.status()).isEqualTo(200);
    }
  }

  /** The node starts at all only if Liberty's datasources have the profile's URL too. */
  @Test
  void onlyTheActiveProfilesTokensGetIn() {
    assertThat(analyst.get("v1/tables").status()).isEqualTo(200);
    assertThat(node.api().withToken("guest-secret").get("v1/tables").status()).isEqualTo(401);
  }

  @Test
  void partnerAppendsToItsTablesAndDoesNothingElse() {
    assertThat(partner.post("Sales_EU", Csv.rows(2, 1)).load().tokenName()).isEqualTo("partner");

    for (String target :
        List.of("payroll", "nothing", "other.sales_eu", "sales_eu?mode=replace", "sales_new")) {
      assertThat(partner.post(target, Csv.rows(3, 1)).status()).as(target).isEqualTo(403);
    }
    assertThat(partner.post("sales_eu?new_columns=add", "id,more\n1,a\n").status()).isEqualTo(403);
    assertThat(partner.get("v1/tables/sales_eu/rows").status()).isEqualTo(403);
    assertThat(partner.get("v1/tables/payroll").status()).isEqualTo(403);
    assertThat(analyst.post("sales_eu", Csv.rows(3, 1)).status()).isEqualTo(403);
    Load refusedLater = partner.accept("sales_later", Csv.rows(1, 1));
    until(() -> partner.status(refusedLater.id()).status() == Status.FAILED);
  }

  @Test
  void partnerSeesNothingOfOthers() throws SQLException {
    try (EventListener watcher = new EventListener(partner);
        Connection lock = database.hold("lock table payroll")) {
      Load secret = owner.accept("payroll", Csv.rows(2, 1));
      Load beside = owner.post("sales_eu?max_rejects=1&lock_wait=9", "id,note\n1,a\nx,b\n").load();
      until(() -> owner.leases().size() == 1);
      Load own = partner.post("sales_us", Csv.rows(2, 1)).load();
      until(() -> watcher.events.stream().anyMatch(load -> load.id().equals(own.id())));

      assertThat(watcher.events).allMatch(load -> "partner".equals(load.tokenName()));
      assertThat(partner.history(""))
          .isNotEmpty()
          .allMatch(load -> "partner".equals(load.tokenName()));
      assertThat(partner.leases()).isEmpty();
      assertThat(partner.get("v1/tables").as(TableInfo.Listing.class).tables())
          .extracting(TableInfo.Summary::name)
          .containsExactly("sales_eu", "sales_us");
      assertThat(partner.get("v1/loads/" + beside.id() + "/rejects").status()).isEqualTo(404);
      assertThat(partner.delete("v1/loads/" + secret.id()).status()).isEqualTo(404);
      assertThat(analyst.history(""))
          .isNotEmpty()
          .allMatch(load -> load.table().equals("sales_eu"));
      assertThat(analyst.delete("v1/loads/" + beside.id()).status()).isEqualTo(403);
      assertThat(analyst.rows("sales_eu")).isNotEmpty();
    }
  }

  @Test
  void keysOfTwoTokensDoNotMeet() {
    owner.post("sales_us", Csv.rows(5, 1), "Idempotency-Key", "k").load();

    assertThat(partner.post("sales_us", Csv.rows(6, 1), "Idempotency-Key", "k").load().replayed())
        .isFalse();
  }

  @Test
  void missingRightInTheDatabaseIsNamed() {
    Problem problem = owner.post("closed", "id\n1\n").problem();

    assertThat(problem.code()).isEqualTo("FORBIDDEN");
    assertThat(problem.detail()).contains("closed");
  }

  @Test
  void insertAloneIsEnoughToAppend() {
    database.run("create table inbox (id bigint, note text)", "grant insert on inbox to loader");

    assertThat(owner.post("inbox", Csv.rows(1, 2)).load().rowsLoaded()).isEqualTo(2);
  }
}
