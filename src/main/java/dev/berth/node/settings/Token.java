package dev.berth.node.settings;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A bearer token and what it allows.
 *
 * @param tables lower-case patterns in which {@code *} stands for any text
 * @param modes the load modes, {@code read} and {@code alter}
 */
public record Token(String name, String secret, List<String> tables, Set<String> modes) {
  /** The name of {@code berth.token}, which no scoped token can take. */
  public static final String UNSCOPED = "berth.token";

  public static final List<String> ALL_TABLES = List.of("*.*");
  public static final Set<String> ALL_MODES =
      Set.of("append", "replace", "upsert", "delete", "read", "alter");

  /** Whether a name is that of a token with a scope. Null stands for a caller without a token. */
  public static boolean isScoped(@Nullable String name) {
    return name != null && !name.equals(UNSCOPED);
  }

  static List<Token> readAll(SettingsReader source) {
    List<Token> tokens = new ArrayList<>();
    Set<String> secrets = new HashSet<>();
    source
        .secret("token")
        .map(
            secret -> new Token(UNSCOPED, checked("token", secret, secrets), ALL_TABLES, ALL_MODES))
        .ifPresent(tokens::add);
    Set<String> names = new TreeSet<>();
    for (String setting : source.namesUnder("tokens.")) {
      if (!setting.matches("[a-z0-9]{1,64}\\.(secret|tables|modes)")) {
        throw BadSetting.of(
            "tokens." + setting,
            "is no setting. Use tokens.NAME.secret, .tables or .modes, with a NAME of a-z and 0-9.");
      }
      names.add(setting.substring(0, setting.indexOf('.')));
    }
    for (String name : names) {
      tokens.add(readScoped(source, name, secrets));
    }
    return List.copyOf(tokens);
  }

  private static Token readScoped(SettingsReader source, String name, Set<String> secrets) {
    String prefix = "tokens." + name;
    String secret =
        source
            .secret(prefix + ".secret")
            .orElseThrow(() -> BadSetting.of(prefix + ".secret", "is not set."));
    List<String> tables = source.list(prefix + ".tables");
    if (tables.isEmpty()) {
      throw BadSetting.of(prefix + ".tables", "is not set. Name the tables, or give * for all.");
    }
    List<String> modes = source.list(prefix + ".modes");
    if (!ALL_MODES.containsAll(modes)) {
      throw source.invalid(prefix + ".modes", "some of " + new TreeSet<>(ALL_MODES));
    }
    return new Token(
        name,
        checked(prefix + ".secret", secret, secrets),
        tables.stream().map(table -> table.toLowerCase(Locale.ROOT)).toList(),
        modes.isEmpty() ? Set.of("append") : Set.copyOf(modes));
  }

  private static String checked(String setting, String secret, Set<String> others) {
    if (!secret.matches("[ -~]+")) {
      throw BadSetting.of(setting, "must be printable ASCII, to fit into an HTTP header.");
    }
    if (!others.add(secret)) {
      throw BadSetting.of(setting, "is the same as another token's. Give each its own.");
    }
    return secret;
  }

  @Override
  public String toString() {
    return "Token[" + name + "]";
  }
}
