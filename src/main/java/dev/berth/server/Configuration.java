package dev.berth.server;

import dev.berth.node.Log;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.LeaseSettings;
import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;

/** The settings, from MicroProfile Config. */
@ApplicationScoped
public class Configuration {
  private static final Log LOG = Log.of(Configuration.class);

  /** What server.xml and db-*.xml read. Liberty resolves its variables without profiles. */
  private static final List<String> READ_BY_DATASOURCES =
      List.of(
          "data.dir",
          "db.kind",
          "db.url",
          "db.replica.url",
          "db.pool.size",
          "db.connect.timeout",
          "db.wait.timeout",
          "db.validate.timeout",
          "db.keepalive.idle");

  private static final List<String> READ_BY_DEDICATED_SERVER =
      List.of("http.host", "http.port", "http.idle.timeout", "log.format");

  private final SettingsReader source =
      new SettingsReader(
          ConfigProviderResolver.instance()
              .getBuilder()
              .addDefaultSources()
              .addDiscoveredSources());

  @Produces
  @Singleton
  Settings settings() {
    if (System.getenv(Preflight.SCHEME) == null) {
      refuseProfiles(READ_BY_DATASOURCES);
      refuseProfiles(ownsProcess() ? READ_BY_DEDICATED_SERVER : List.of());
    }
    return Settings.read(source);
  }

  /** Without {@link Preflight}, Berth could otherwise lock one database and load into another. */
  private void refuseProfiles(List<String> readByLiberty) {
    for (String name : readByLiberty) {
      if (source.isChangedByProfile(name)) {
        throw BadSetting.of(
            name,
            "is set by a profile, but Liberty reads it too and knows no profiles. Set it without"
                + " the profile, or start Berth with berth-server.");
      }
    }
  }

  /** Whether this is Berth's own server, whose JVM it may end. */
  boolean ownsProcess() {
    return source.given("server.dedicated").equals(Optional.of("true"));
  }

  /**
   * The lease duration as it is set at each call. A bad change leaves the last good one in force.
   */
  Supplier<Duration> leaseDuration(Duration atStart) {
    AtomicReference<Duration> current = new AtomicReference<>(atStart);
    AtomicReference<String> complaint = new AtomicReference<>("");
    return () -> {
      try {
        current.set(LeaseSettings.duration(source));
      } catch (BadSetting e) {
        String why = String.valueOf(e.getMessage());
        if (!why.equals(complaint.getAndSet(why))) {
          LOG.warn(why + " The earlier value stays in force.");
        }
      }
      return Objects.requireNonNull(current.get());
    };
  }
}
