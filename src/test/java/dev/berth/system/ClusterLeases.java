package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.wire.Lease;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Leases that are renewed, outlived and taken over. Tests that harm a node run last. */
interface ClusterLeases extends TwoNodes {
  int LAST = Integer.MAX_VALUE;

  @Test
  default void changedDurationTakesEffectAtOnceAndALoadOutlastsIt() throws Exception {
    try (HeldLoad held = new HeldLoad(database(), a(), "patient")) {
      Lease first = b().api().leases().get(0);
      assertThat(expiry(first)).isAfter(Instant.now().plusSeconds(200));

      shortenLease(a(), 4);
      Instant oneAndAHalfDurations = Instant.now().plusSeconds(6);
      until(
          () -> {
            assertThat(b().api().post("patient", Csv.rows(3, 1)).status()).isEqualTo(409);
            assertThat(b().api().leases().get(0).token()).isEqualTo(first.token());
            return Instant.now().isAfter(oneAndAHalfDurations);
          });

      Files.writeString(a().dataDir().resolve("settings.xml"), "<server/>");
      until(() -> expiry(b().api().leases().get(0)).isAfter(Instant.now().plusSeconds(200)));
      assertThat(held.letGo().status()).isEqualTo(200);
    }
  }

  @Test
  @Order(LAST - 1)
  default void nodeFrozenPastItsLeaseCommitsNothingAndBlocksNobody() throws Exception {
    try (HeldLoad held = new HeldLoad(database(), b(), "frozen")) {
      shortenLease(b(), 3);
      b().signal("STOP");
      try {
        held.close();

        // The same keys as the frozen load's, whose open transaction would make this wait.
        assertThat(
                a().api()
                    .post("frozen?lock_wait=60", "id,note\n1,successor\n2,successor\n")
                    .status())
            .isEqualTo(200);
        database().run("delete from frozen");
      } finally {
        b().signal("CONT");
      }
      assertThat(held.answer.join().problem().code())
          .isIn("RESOURCE_LOCKED", "DATABASE_UNAVAILABLE");
    }
    assertThat(database().count("frozen")).isZero();
    assertThat(b().api().post("frozen?lock_wait=60", Csv.rows(1, 1)).status()).isEqualTo(200);
  }

  @Test
  @Order(LAST)
  default void deadNodesTableAndBackgroundLoadAreTakenOverWithinSeconds() throws SQLException {
    String survivor = (String) b().api().get("v1/node").json().get("owner");
    b().signal("STOP"); // So that the load is the other node's.
    try (HeldLoad held = new HeldLoad(database(), a(), "orphan", "Prefer", "respond-async");
        HeldLoad direct = new HeldLoad(database(), a(), "abandoned")) {
      b().signal("CONT");
      String id = held.answer.join().load().id();
      until(() -> !b().api().history("table=abandoned").isEmpty());
      assertThat(b().api().leases())
          .allMatch(lease -> expiry(lease).isAfter(Instant.now().plusSeconds(200)));

      a().kill();
      Deadline promised = Deadline.after(Duration.ofSeconds(5));
      until(() -> b().api().status(id).attempts() == 2);

      assertThat(promised.passed()).isFalse();
      assertThat(b().api().get("v1/tables/orphan").as(TableInfo.class).holder().owner())
          .isEqualTo(survivor);
      held.close();
      until(() -> b().api().status(id).status() == Status.SUCCEEDED);
      until(() -> b().api().history("table=abandoned").get(0).status() == Status.FAILED);
      assertThat(direct.answer).isCompletedExceptionally();
    }
    assertThat(database().column("select id from orphan order by id")).containsExactly("1", "2");
    assertThat(database().count("abandoned")).isZero();
  }

  /** Changes the setting on a running node, and waits until its one lease shows it. */
  private static void shortenLease(NodeProcess node, int seconds) throws IOException {
    Files.writeString(
        node.dataDir().resolve("settings.xml"),
        "<server><variable name='berth.lease.duration' value='" + seconds + "s'/></server>");
    until(
        () -> expiry(node.api().leases().get(0)).isBefore(Instant.now().plusSeconds(seconds + 1)));
  }

  private static Instant expiry(Lease lease) {
    return Instant.parse(lease.expiresAt());
  }
}
