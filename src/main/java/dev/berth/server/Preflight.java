package dev.berth.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.node.DescriptorBudget;
import dev.berth.node.Log;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.DatabaseKind;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.node.settings.HttpSettings;
import dev.berth.node.settings.Login;
import dev.berth.node.settings.Overrides;
import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.spi.ConfigBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What {@code berth-server} runs before Liberty: it checks the settings, so that a bad one costs
 * one line and opens no port, and prints as shell exports the values that Liberty's XML reads, so
 * that profiles and custom config sources reach it.
 */
public final class Preflight {
  static final String SCHEME = "BERTH_SERVER_SCHEME";

  /** The exit code for a bad setting: EX_CONFIG of sysexits.h. */
  static final int BAD_SETTING = 78;

  private static final Pattern SYSTEM_PROPERTY =
      Pattern.compile("(?<!\\S)-Dberth\\.([^=\\s]+)=(\\S*)");

  private Preflight() {}

  /** With the argument {@code stop}, prints only where the running server keeps its state. */
  public static void main(String[] arguments) {
    // The shell runs what is printed, and a config source may print too.
    PrintStream shell = System.out;
    System.setOut(System.err);
    try {
      SettingsReader source = withKind();
      Settings settings = Settings.read(source);
      Map<String, String> exports = exports(settings, DescriptorBudget.ofThisProcess(settings));
      exports.put("JVM_ARGS", withoutOverridden(System.getenv("JVM_ARGS"), source));
      if (arguments.length == 0) {
        checkDataDir(settings.dataDir());
        // Before the key store is written: a node that has this port is using the one there.
        checkPort(settings.http());
        exports.putAll(prepareListener(settings));
      }
      StringBuilder script = new StringBuilder();
      exports.forEach(
          (name, value) ->
              script.append("export %s='%s'\n".formatted(name, value.replace("'", "'\\''"))));
      shell.writeBytes(script.toString().getBytes(UTF_8));
      shell.flush();
    } catch (BadSetting e) {
      System.err.println("Berth cannot start: " + Log.printable(String.valueOf(e.getMessage())));
      System.exit(BAD_SETTING);
    }
  }

  /** The settings, with the kind of database that the URL implies unless a kind is given. */
  private static SettingsReader withKind() {
    SettingsReader given = new SettingsReader(sources());
    return given
        .text("db.url")
        .flatMap(DatabaseKind::ofUrl)
        .filter(kind -> given.text("db.kind").isEmpty())
        .map(kind -> new Overrides(Map.of(SettingsReader.PREFIX + "db.kind", kind.toString())))
        .map(kind -> new SettingsReader(sources().withSources(kind)))
        .orElse(given);
  }

  /** Liberty's own SmallRye Config, which registers itself as the provider only inside Liberty. */
  private static ConfigBuilder sources() {
    return new SmallRyeConfigBuilder()
        .addDefaultInterceptors()
        .addDefaultSources()
        .addDiscoveredSources();
  }

  /**
   * Drops each {@code -Dberth.*} that a profile or another source overrides, because Liberty's XML
   * would prefer it to the exported value.
   */
  private static String withoutOverridden(@Nullable String jvmArguments, SettingsReader source) {
    return SYSTEM_PROPERTY
        .matcher(jvmArguments == null ? "" : jvmArguments)
        .replaceAll(
            property ->
                source.given(property.group(1)).orElse("").equals(property.group(2)) ? "$0" : "");
  }

  static Map<String, String> exports(Settings settings, DescriptorBudget budget) {
    DatabaseSettings db = settings.database();
    Map<String, String> values = new LinkedHashMap<>();
    values.put("data.dir", settings.dataDir().toString());
    values.put("http.host", settings.http().host());
    values.put("http.port", String.valueOf(settings.http().port()));
    values.put("http.idle.timeout", seconds(settings.http().idleTimeout()));
    values.put("server.connections", String.valueOf(budget.connections()));
    values.put("server.body.buffer", String.valueOf(bodyBuffer(settings.http().idleTimeout())));
    values.put("log.format", settings.logFormat());
    values.put("db.kind", db.kind().toString());
    putLogin(values, "db", db.primary());
    db.replica().ifPresent(replica -> putLogin(values, "db.replica", replica));
    values.put("db.pool.size", String.valueOf(db.poolSize()));
    values.put("db.connect.timeout", seconds(db.timeouts().connect()));
    values.put("db.wait.timeout", seconds(db.timeouts().pool()));
    values.put("db.validate.timeout", seconds(db.timeouts().validate()));
    values.put("db.keepalive.idle", seconds(db.timeouts().keepaliveIdle()));
    Map<String, String> exports = new LinkedHashMap<>();
    values.forEach((name, value) -> exports.put(SettingsReader.environmentName(name), value));
    exports.put("WLP_OUTPUT_DIR", nodeDir(settings).toString());
    // For the lines that Liberty prints before it has read its configuration.
    exports.put("WLP_LOGGING_CONSOLE_FORMAT", settings.logFormat());
    return exports;
  }

  /**
   * An upload must fill the buffer within the timeout, and a small buffer slows a fast one. So it
   * is as large as an upload of 1 KiB a second allows.
   */
  private static long bodyBuffer(Duration idleTimeout) {
    return 1024 * Math.max(1, Math.min(64, idleTimeout.toSeconds()));
  }

  /** By port, so that several nodes can share a data directory. */
  private static Path nodeDir(Settings settings) {
    return settings.dataDir().resolve("node-" + settings.http().port());
  }

  /** Chooses between listen-http.xml and listen-https.xml, and writes the latter's key store. */
  private static Map<String, String> prepareListener(Settings settings) {
    Path store = nodeDir(settings).resolve("tls.p12");
    String password = UUID.randomUUID().toString();
    try {
      Files.deleteIfExists(store);
      if (settings.http().tls().isEmpty()) {
        return Map.of(SCHEME, "http");
      }
      PemIdentity.read(settings.http().tls().get()).write(store, password);
    } catch (IOException e) {
      throw BadSetting.of("data.dir", "cannot take the key store: " + e);
    }
    return Map.of(SCHEME, "https", "BERTH_SERVER_TLS_PASSWORD", password);
  }

  /** In three parts, so that Liberty is never given a URL with a password, which it might log. */
  private static void putLogin(Map<String, String> values, String prefix, Login login) {
    login.url().ifPresent(url -> values.put(prefix + ".url", url));
    login.user().ifPresent(user -> values.put(prefix + ".user", user));
    login.password().ifPresent(password -> values.put(prefix + ".password", password));
    login
        .password()
        .ifPresent(password -> values.put("server." + prefix + ".password", literal(password)));
  }

  /** Liberty's reversible password form, in which it expands no variable and trims nothing. */
  private static String literal(String password) {
    byte[] bytes = password.getBytes(UTF_8);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] ^= (byte) '_';
    }
    return "{xor}" + Base64.getEncoder().encodeToString(bytes);
  }

  private static String seconds(Duration duration) {
    return duration.toSeconds() + "s";
  }

  private static void checkDataDir(Path dir) {
    try {
      if (!Files.isWritable(Files.createDirectories(dir))) {
        throw BadSetting.of("data.dir", "is " + dir + ", where this user may not write.");
      }
    } catch (IOException e) {
      throw BadSetting.of("data.dir", "is " + dir + ", which cannot be made a directory.");
    }
  }

  private static void checkPort(HttpSettings http) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.setReuseAddress(true);
      socket.bind(
          http.host().equals("*")
              ? new InetSocketAddress(http.port())
              : new InetSocketAddress(http.host(), http.port()));
    } catch (IOException e) {
      throw BadSetting.of(
          "http.port",
          "is %s, where Berth cannot listen on berth.http.host %s: %s."
              .formatted(http.port(), http.host(), e.getMessage()));
    }
  }
}
