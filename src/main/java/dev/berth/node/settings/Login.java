package dev.berth.node.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where a database is, and who logs in to it.
 *
 * @param url empty for the embedded database; without a user or password, since drivers quote their
 *     URL in errors and logs
 */
public record Login(Optional<String> url, Optional<String> user, Optional<String> password) {

  /**
   * Reads the settings {@code url}, {@code user} and {@code password} under a prefix. The last two
   * win over the URL's parameters of the same names.
   */
  static Login read(SettingsReader source, String prefix, DatabaseKind kind) {
    String name = prefix + ".url";
    Map<String, String> inUrl = new HashMap<>();
    Optional<String> url =
        source.text(name).map(given -> takeCredentials(checked(name, given, kind), inUrl));
    inUrl.replaceAll((key, value) -> decoded(name, value, kind));
    inUrl.values().removeIf(String::isEmpty);
    return new Login(
        url,
        source.text(prefix + ".user").or(() -> Optional.ofNullable(inUrl.get("user"))),
        source.raw(prefix + ".password").or(() -> Optional.ofNullable(inUrl.get("password"))));
  }

  /** This login, with the other's user or password where it has none. */
  Login withDefaults(Login other) {
    return new Login(url, user.or(other::user), password.or(other::password));
  }

  // A URL may hold a password, so no message repeats it.
  private static String checked(String name, String url, DatabaseKind kind) {
    DatabaseKind actual =
        DatabaseKind.ofUrl(url)
            .orElseThrow(
                () ->
                    BadSetting.of(
                        name, "must start with jdbc:postgresql:, jdbc:mariadb: or jdbc:mysql:."));
    if (actual != kind) {
      throw BadSetting.of(
          name, "is a " + actual + " URL, but berth.db.kind is " + kind + ". Make them agree.");
    }
    if (url.matches("[^/?]*//[^/?]*@.*")) {
      throw BadSetting.of(
          name,
          "has a user before its host, which JDBC does not read. Use berth.db.user and"
              + " berth.db.password, or end the URL with ?user=NAME&password=SECRET.");
    }
    // One driver serves MySQL and MariaDB, under its own scheme.
    return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
  }

  /** Moves the user and the password from the URL's parameters into the map. */
  private static String takeCredentials(String url, Map<String, String> taken) {
    String[] parts = url.split("\\?", 2);
    if (parts.length == 1) {
      return url;
    }
    List<String> kept = new ArrayList<>();
    for (String parameter : parts[1].split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      String key = pair[0].toLowerCase(Locale.ROOT);
      if (pair.length == 2 && (key.equals("user") || key.equals("password"))) {
        taken.put(key, pair[1]);
      } else {
        kept.add(parameter);
      }
    }
    return kept.isEmpty() ? parts[0] : parts[0] + "?" + String.join("&", kept);
  }

  /** As the driver would read it: only PostgreSQL's decodes its parameters. */
  private static String decoded(String name, String value, DatabaseKind kind) {
    try {
      return kind == DatabaseKind.POSTGRESQL ? URLDecoder.decode(value, UTF_8) : value;
    } catch (IllegalArgumentException e) {
      throw BadSetting.of(name, "has a bare % in its user or password. Write it as %25.");
    }
  }

  @Override
  public String toString() {
    return "Login[" + user.orElse("") + "]";
  }
}
