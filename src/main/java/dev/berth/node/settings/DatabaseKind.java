package dev.berth.node.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The databases that Berth loads into. */
public enum DatabaseKind {
  H2("jdbc:h2:"),
  POSTGRESQL("jdbc:postgresql:"),
  MYSQL("jdbc:mariadb:", "jdbc:mysql:");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<String> prefixes;

  DatabaseKind(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  public static Optional<DatabaseKind> ofUrl(String url) {
    return Arrays.stream(values())
        .filter(kind -> kind.prefixes.stream().anyMatch(url::startsWith))
        .findFirst();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
