package dev.berth.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import jakarta.inject.Inject;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Runs inside Liberty, where nothing but the managed scheduler calls the heartbeat. */
@ArquillianTest
public class HeartbeatIT {
  private static final String DURATION = "berth.lease.duration";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @Inject Leases leases;

  @Deployment
  static WebArchive berthWithTestLibraries() throws IOException {
    // Arquillian's servlet comes in a web fragment, which the WAR's own descriptor shuts out.
    String descriptor =
        Files.readString(Path.of("src/main/webapp/WEB-INF/web.xml"))
            .replace("<absolute-ordering/>", "");
    WebArchive war = SharedServer.berthWar();
    war.delete("WEB-INF/web.xml");
    return war.setWebXML(new StringAsset(descriptor))
        .addAsLibraries(jarOf(Assertions.class), jarOf(Awaitility.class), jarOf(Matcher.class));
  }

  @Test
  public void aChangedDurationAppliesAtOnceAndTheLeaseOutlivesIt() {
    HeldLease lease = leases.acquire("public.heartbeat", null).orElseThrow();
    try {
      assertThat(expiry()).isAfter(Instant.now().plus(Duration.ofMinutes(4)));

      // Under the old duration, the next renewal would be 100 s away.
      System.setProperty(DURATION, "5s");
      await().atMost(PATIENCE).until(() -> expiry().isBefore(Instant.now().plusSeconds(6)));

      Instant unlessRenewed = expiry();
      await().atMost(PATIENCE).until(() -> Instant.now().isAfter(unlessRenewed));
      assertThat(leases.holder("public.heartbeat").orElseThrow().grant()).isEqualTo(lease.grant());
      assertThat(lease.hasEnded()).isFalse();
    } finally {
      System.clearProperty(DURATION);
      leases.release(lease);
    }
  }

  private Instant expiry() {
    return leases.holder("public.heartbeat").orElseThrow().expiresAt();
  }

  private static File jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toFile();
  }
}
