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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** The settings, from MicroProfile Config. */
@ApplicationScoped
public class Configuration {
  private static final Log LOG = Log.of(Configuration.class);

  /** The ordinal of server.xml's default values, which are for Liberty's own use and unexpanded. */
  private static final int LIBERTY_DEFAULTS = 1;

  private final Config config = ConfigProvider.getConfig();
  private final SettingsReader source = new SettingsReader(this::rawValue, this::names);

  @Produces
  @Singleton
  Settings settings() {
    return Settings.read(source);
  }

  /** Whether this is Berth's own server, whose JVM it may end. */
  boolean ownsProcess() {
    return "true".equals(rawValue("berth.server.dedicated"));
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

  /**
   * Asks the sources in their order. The Config itself reports a blank value, or one that holds
   * <code>${</code>, as absent, which for a token would switch the access checks off.
   */
  private @Nullable String rawValue(String name) {
    for (ConfigSource each : config.getConfigSources()) {
      String value = each.getValue(name);
      if (value != null && each.getOrdinal() > LIBERTY_DEFAULTS) {
        return value;
      }
    }
    return null;
  }

  private Iterable<String> names() {
    List<String> names = new ArrayList<>();
    config.getConfigSources().forEach(each -> names.addAll(each.getPropertyNames()));
    return names;
  }
}
