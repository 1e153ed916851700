package dev.berth.deploy;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.Api;
import dev.berth.testing.Api.Answer;
import dev.berth.testing.Csv;
import dev.berth.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Berth leaves a shared server as it found it. */
@ArquillianTest
class UndeployIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String LEASE =
      "berth_lease where name = 'public.held' and owner is not null";
  private static final String PRESENCE =
      "pg_stat_activity where datname = current_database() and application_name = 'berth-presence'";

  private final Api api = SharedServer.api("berth/");
  private final TestDatabase database = SharedServer.database();

  @ArquillianResource Deployer deployer;

  @Deployment(name = "berth", managed = false, testable = false)
  static WebArchive berth() {
    return SharedServer.berthWar();
  }

  /** With a drain that lasts until the test ends it, and a lease that is renewed every 2 s. */
  @Deployment(name = "patient", managed = false, testable = false)
  static WebArchive patient() {
    return ShrinkWrap.create(WebArchive.class, "patient.war")
        .merge(SharedServer.berthWar())
        .addAsResource(
            new StringAsset(
                "berth.stop.drain=60s\nberth.stop.timeout=70s\nberth.lease.duration=7s"),
            "META-INF/microprofile-config.properties");
  }

  @Deployment(name = "neighbour", testable = false)
  static WebArchive neighbour() {
    return ShrinkWrap.create(WebArchive.class, "neighbour.war").addClass(Neighbour.class);
  }

  @AfterEach
  void undeploy() {
    for (String name : List.of("berth", "patient")) {
      if (SharedServer.api(name + "/").get("v1/node").status() != 404) {
        deployer.undeploy(name);
      }
    }
  }

  @Test
  void waitersLeaveFirstThenRunningLoadsFinishUnderRenewedLeasesAndPresenceGoesLast()
      throws SQLException {
    Api patient = SharedServer.api("patient/");
    deploy("patient");
    database.run("create table drained (id bigint, note text)");
    String expiry =
        "select expires_at from berth_lease where name = 'public.drained' and owner is not null";

    try (Connection lock = database.hold("lock table drained in share mode")) {
      CompletableFuture<Answer> running = patient.postMeanwhile("drained", Csv.rows(1, 1));
      until(() -> database.count("pg_locks where not granted") == 1);
      CompletableFuture<Answer> waiting =
          patient.postMeanwhile("drained?lock_wait=120", Csv.rows(2, 1));
      until(() -> patient.history("table=drained&status=queued").size() == 1);

      // Arquillian undeploys only on the test's thread, so another one watches the drain.
      CompletableFuture<Answer> drained =
          waiting.thenApplyAsync(
              sentAway -> {
                try (lock) {
                  assertThat(sentAway.problem().code()).isEqualTo("SHUTTING_DOWN");
                  assertThat(patient.post("latecomer", Csv.rows(1, 1)).status()).isIn(404, 503);
                  String beforeRenewal = database.value(expiry);
                  until(() -> !database.value(expiry).equals(beforeRenewal));
                  assertThat(running).isNotDone();
                  assertThat(database.count(PRESENCE)).isOne();
                } catch (SQLException e) {
                  throw new AssertionError(e);
                }
                return running.join();
              });
      deployer.undeploy("patient");

      assertThat(drained.join().load().rowsLoaded()).isOne();
    }
    until(() -> database.count(PRESENCE) == 0);
    assertThat(database.column(expiry)).isEmpty();
    assertThat(database.column("select id from drained")).containsExactly("1");
    assertThat(database.value("select to_regclass('latecomer')")).isNull();
  }

  @Test
  void undeployingHandsEverythingBackAndARedeployWorks() throws SQLException {
    deploy("berth");
    assertThat(api.post("held", Csv.rows(1, 1)).status()).isEqualTo(200);
    int logged = SharedServer.log().length();

    try (Connection lock = database.hold("lock table held in share mode")) {
      CompletableFuture<Answer> cut = api.postMeanwhile("held", Csv.rows(2, 1));
      await().atMost(PATIENCE).until(() -> database.count(LEASE) == 1);
      assertThat(neighbourSees("threads")).isNotEmpty();
      assertThat(database.count(PRESENCE)).isOne();

      deployer.undeploy("berth");

      assertThat(cut.orTimeout(1, TimeUnit.MINUTES).join().problem().code())
          .isEqualTo("SHUTTING_DOWN");
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(SharedServer.log().substring(logged))
                      .containsPattern(
                          "Stopped in .*admission.*housekeeping.*drain.*sentry.*tail"));
      assertThat(database.count(LEASE)).isZero();
    }
    await().atMost(PATIENCE).until(() -> database.count(PRESENCE) == 0);
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(neighbourSees("threads")).isEmpty());
    assertThat(neighbourSees("hooks")).isEmpty();
    assertThat(api.get("v1/node").status()).isEqualTo(404);

    deploy("berth");
    assertThat(api.post("held", Csv.rows(3, 1)).status()).isEqualTo(200);
    assertThat(database.column("select id from held order by 1")).containsExactly("1", "3");
  }

  private void deploy(String name) {
    deployer.deploy(name);
    SharedServer.awaitReady();
  }

  private static String neighbourSees(String what) {
    Answer answer = SharedServer.api("neighbour/").get(what);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.body();
  }
}
