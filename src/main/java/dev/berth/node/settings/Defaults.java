package dev.berth.node.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * The default of each setting. Liberty can take its defaults only from its XML, so the build copies
 * that beside this class, and Berth reads the same ones.
 */
final class Defaults {
  private static final Pattern VARIABLE =
      Pattern.compile("<variable name=\"([^\"]+)\" defaultValue=\"([^\"]*)\"");
  private static final Properties ALL = load();

  private Defaults() {}

  static String of(String name) {
    return requireNonNull(ALL.getProperty(SettingsReader.PREFIX + name), name)
        .replace("${user.home}", System.getProperty("user.home"));
  }

  private static Properties load() {
    Properties all = new Properties();
    try {
      all.load(new StringReader(resource("defaults.properties")));
      VARIABLE
          .matcher(resource("server.xml") + resource("dedicated.xml"))
          .results()
          .forEach(variable -> all.setProperty(variable.group(1), variable.group(2)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all;
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Defaults.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
