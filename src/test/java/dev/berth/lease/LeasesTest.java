package dev.berth.lease;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The heartbeat, ticked by hand. */
class LeasesTest {
  private final TestDatabase database = Postgres.shared().newDatabase();
  private final InProcessNode node = new InProcessNode(database);
  private final Leases leases = node.engine.leases;

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void leaseIsNotRenewedBeforeAThirdOfItsTimeUnlessTheDurationChanges() {
    assertThat(leases.acquire("s.t", null)).isPresent();
    Instant granted = expiry();

    leases.heartbeat();
    assertThat(expiry()).isEqualTo(granted);

    node.leaseDuration.set(Duration.ofMinutes(1));
    leases.heartbeat();
    assertThat(expiry()).isBefore(granted.minusSeconds(120));
  }

  @Test
  void renewalThatSkippedALockedRowIsRepeatedAtTheNextTick() throws SQLException {
    assertThat(leases.acquire("s.t", null)).isPresent();
    Instant granted = expiry();
    node.leaseDuration.set(Duration.ofHours(1));
    try (Connection fence = database.hold("select 1 from berth_lease for update")) {
      leases.heartbeat();
      fence.rollback();
    }
    assertThat(expiry()).isEqualTo(granted);

    leases.heartbeat();

    assertThat(expiry()).isAfter(granted.plusSeconds(1800));
  }

  @Test
  void expiredLeaseIsLeftAloneAndItsLoadIsStopped() throws SQLException {
    database.run("create table t (id bigint primary key)");
    try (Connection blocker = database.hold("insert into t values (1)")) {
      CompletableFuture<Load> load = node.loadMeanwhile("t", "", "id\n0\n1\n", null);
      until(
          () ->
              database.count(
                      "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                  == 1);
      database.run("update berth_lease set expires_at = 1");
      node.leaseDuration.set(Duration.ofMinutes(1));

      leases.heartbeat();

      assertThat(InProcessNode.problemOf(load::join).code()).isEqualTo("RESOURCE_LOCKED");
      blocker.rollback();
    }
    assertThat(leases.lostCount()).isOne();
    assertThat(database.count("berth_lease where expires_at = 1 and owner is not null")).isOne();
    assertThat(database.count("t")).isZero();
  }

  @Test
  void loadWhoseLeaseWasTakenFailsAtTheFenceWithNoHeartbeatToWarnIt() throws SQLException {
    database.run("create table t (id bigint primary key)");
    CompletableFuture<Load> load;
    try (Connection blocker = database.hold("insert into t values (1)")) {
      load = node.loadMeanwhile("t", "", "id\n1\n", null);
      until(
          () ->
              database.count(
                      "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                  == 1);
      database.run("update berth_lease set token = token + 1, owner = 'successor'");
      blocker.rollback();
    }

    assertThat(InProcessNode.problemOf(load::join).code()).isEqualTo("RESOURCE_LOCKED");
    assertThat(database.count("t")).isZero();
    assertThat(database.value("select owner from berth_lease")).isEqualTo("successor");
  }

  @Test
  void releaseThatFailedIsMadeGoodByTheHeartbeat() {
    HeldLease lease = leases.acquire("s.t", null).orElseThrow();
    database.run("alter table berth_lease add constraint stuck check (owner is not null)");
    leases.release(lease);
    database.run("alter table berth_lease drop constraint stuck");
    assertThat(leases.live()).hasSize(1);

    leases.heartbeat();

    assertThat(leases.live()).isEmpty();
  }

  private Instant expiry() {
    return leases.holder("s.t").orElseThrow().expiresAt();
  }
}
