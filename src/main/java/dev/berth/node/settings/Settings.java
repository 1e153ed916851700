package dev.berth.node.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Every setting, read and checked once at the start.
 *
 * @param schemas the schemas that may be loaded and read; empty for the connection's own
 */
public record Settings(
    HttpSettings http,
    Path dataDir,
    DatabaseSettings database,
    List<String> schemas,
    LeaseSettings lease,
    TaskSettings task,
    Duration retention,
    StopSettings stop,
    LimitSettings limits,
    List<Token> tokens,
    Optional<String> sentryDsn,
    String logFormat) {

  /** Reads everything, or throws the {@link BadSetting} for the first fault. */
  public static Settings read(SettingsReader source) {
    Settings settings =
        new Settings(
            HttpSettings.read(source),
            dataDir(source),
            DatabaseSettings.read(source),
            source.list("schemas"),
            LeaseSettings.read(source),
            TaskSettings.read(source),
            source.duration("history.retention", Duration.ofSeconds(1)),
            StopSettings.read(source),
            LimitSettings.read(source),
            Token.readAll(source),
            sentryDsn(source),
            source.choice("log.format", List.of("simple", "json")));
    if (settings.tokens.isEmpty() && !HttpSettings.isLoopback(settings.http.host())) {
      throw BadSetting.of(
          "http.host",
          "is '"
              + settings.http.host()
              + "', which lets other machines in. Set berth.token too, or stay on loopback.");
    }
    return settings;
  }

  private static Path dataDir(SettingsReader source) {
    String home = System.getProperty("user.home");
    String dir = source.textOrDefault("data.dir");
    // The path becomes part of the embedded database's URL, where a semicolon starts an option.
    if (dir.contains(";") || dir.contains("${")) {
      throw source.invalid("data.dir", "a path without ; or ${");
    }
    return Path.of(dir.startsWith("~/") ? home + dir.substring(1) : dir)
        .toAbsolutePath()
        .normalize();
  }

  private static Optional<String> sentryDsn(SettingsReader source) {
    Optional<String> dsn = source.text("sentry.dsn");
    if (dsn.isPresent() && !dsn.get().matches("https?://[^@/\\s]+@[^/\\s]+(/\\S*)?/[^/\\s]+")) {
      throw BadSetting.of("sentry.dsn", "must have the form https://KEY@HOST/PROJECT.");
    }
    return dsn;
  }
}
