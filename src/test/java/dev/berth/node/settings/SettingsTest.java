package dev.berth.node.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @Test
  void defaultsAreTheDocumentedOnes() {
    Settings settings = read(Map.of());

    assertThat(HttpSettings.isLoopback(settings.http().host())).isTrue();
    assertThat(settings.database().kind()).isEqualTo(DatabaseKind.H2);
    assertThat(settings.lease().duration()).hasMinutes(5);
    assertThat(settings.stop().reserve()).hasSeconds(2);
    assertThat(settings.retention()).hasDays(30);
    assertThat(settings.limits().fileBytes()).isEqualTo(50L << 30);
  }

  @Test
  void libertysDefaultsAgree() throws IOException {
    Map<String, String> variables = new HashMap<>();
    for (String file : List.of("server.xml", "dedicated.xml")) {
      Matcher variable =
          Pattern.compile("<variable name=\"([^\"]+)\" defaultValue=\"([^\"$]*)\"")
              .matcher(Files.readString(Path.of("liberty", file)));
      while (variable.find()) {
        variables.put(variable.group(1), variable.group(2));
      }
    }

    assertThat(variables).containsKey("berth.db.connect.timeout");
    assertThat(read(variables)).isEqualTo(read(Map.of()));
  }

  @Test
  void libertysFixedPoolsHaveTheSizesThatTheNodeCountsOn() throws IOException {
    Map<String, Integer> sizes = new HashMap<>();
    Pattern.compile(
            "<dataSource id=\"([^\"]+)\"[^>]*>\\s*<connectionManager maxPoolSize=\"([0-9]+)\"")
        .matcher(Files.readString(Path.of("liberty/server.xml")))
        .results()
        .forEach(pool -> sizes.put(pool.group(1), Integer.valueOf(pool.group(2))));

    assertThat(sizes)
        .isEqualTo(
            Map.of(
                "berth-control", DatabaseSettings.CONTROL_POOL,
                "berth-reads", DatabaseSettings.READ_POOL,
                "berth-replica", DatabaseSettings.READ_POOL));
  }

  @Test
  void poolWaitsAtLeastAsLongAsAConnectTakes() {
    assertThat(read(Map.of("BERTH_DB_CONNECT_TIMEOUT", "2m")).database().timeouts().pool())
        .hasMinutes(2);
  }

  @Test
  void secretIsTakenAsItIsAndNeverShown() {
    Settings settings = read(Map.of("BERTH_TOKEN", "a${b}c", "BERTH_DB_PASSWORD", " hush "));

    assertThat(settings.tokens().get(0).secret()).isEqualTo("a${b}c");
    assertThat(settings.database().primary().password()).contains(" hush ");
    assertThat(settings.toString()).doesNotContain("a${b}c", "hush");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"${berth.token}", "${a::b}", "${user.home}", "${a:b}", "\\${a}", "$$", "${"})
  void expressionIsNeverExpanded(String secret) {
    assertThat(read(Map.of("berth.token", secret)).tokens().get(0).secret()).isEqualTo(secret);
  }

  @Test
  void onlyTheActiveProfileApplies() {
    Map<String, String> given =
        Map.of(
            "mp.config.profile", "prod",
            "berth.queue.max", "1",
            "%prod.berth.queue.max", "2",
            "%prod.berth.tokens.a.secret", "a${b}c",
            "%prod.berth.tokens.a.tables", "t",
            "%test.berth.limits.columns", "3",
            "%test.berth.tokens.b.secret", "other");

    Settings settings = read(given);

    assertThat(settings.limits().queue()).isEqualTo(2);
    assertThat(settings.limits().columns()).isEqualTo(1000);
    assertThat(settings.tokens()).extracting(Token::secret).containsExactly("a${b}c");
    assertThat(SettingsReader.of(given).isChangedByProfile("queue.max")).isTrue();
    assertThat(SettingsReader.of(given).isChangedByProfile("limits.columns")).isFalse();
  }

  @Test
  void blankSecretOfAProfileIsRefused() {
    assertThatThrownBy(() -> read(Map.of("mp.config.profile", "prod", "%prod.berth.token", "")))
        .hasMessageContaining("berth.token (BERTH_TOKEN) is blank");
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql, jdbc:postgresql://h/d?user=u&a=1&password=h%26+sh=, jdbc:postgresql://h/d?a=1, h& sh=",
    "mysql, jdbc:mysql://h/d?Password=h%26+sh=&user=u, jdbc:mariadb://h/d, h%26+sh="
  })
  void userAndPasswordAreTakenOutOfTheUrlAsItsDriverReadsThem(
      String kind, String given, String url, String password) {
    assertThat(read(Map.of("BERTH_DB_KIND", kind, "BERTH_DB_URL", given)).database().primary())
        .isEqualTo(new Login(Optional.of(url), Optional.of("u"), Optional.of(password)));
  }

  @Test
  void settingWinsOverTheUrlAndAReplicasOwnLoginOverThePrimarys() {
    DatabaseSettings database =
        read(Map.of(
                "BERTH_DB_KIND", "postgresql",
                "BERTH_DB_URL", "jdbc:postgresql://h/d?user=u&password=old",
                "BERTH_DB_PASSWORD", "new",
                "BERTH_DB_REPLICA_URL", "jdbc:postgresql://r/d?user=reader"))
            .database();

    assertThat(database.primary().password()).contains("new");
    assertThat(database.replica())
        .contains(
            new Login(
                Optional.of("jdbc:postgresql://r/d"), Optional.of("reader"), Optional.of("new")));
  }

  @ParameterizedTest
  @CsvSource({"jdbc:postgresql://u:hush@h/d, ?user=", "jdbc:postgresql://h/d?password=hush%, %25"})
  void passwordThatNoDriverWouldReadIsRefusedUnseen(String url, String remedy) {
    assertThatThrownBy(() -> read(Map.of("BERTH_DB_KIND", "postgresql", "BERTH_DB_URL", url)))
        .hasMessageContaining(remedy)
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @CsvSource({
    "lease.duration, 5, lease.duration",
    "lease.duration, 100ms, lease.duration",
    "history.retention, 999999999999d, history.retention",
    "db.connect.timeout, 0s, db.connect.timeout",
    "db.validate.timeout, 1500ms, db.validate.timeout",
    "db.kind, oracle, db.kind",
    "db.url, jdbc:postgresql://h/d?password=hush, db.kind",
    "db.url, postgres://u:hush@h/d, db.url",
    "db.replica.url, jdbc:mariadb://h/d, db.replica.url",
    "http.port, 70000, http.port",
    "http.host, 127.0.0.1.example, token",
    "stop.drain, 5s, stop.drain",
    "limits.row, 1TiB, limits.row",
    "token, ' ', token",
    "tokens.a.secret, hush, tokens.a.tables",
    "tokens.a.tables, t, tokens.a.secret",
    "tokens.a.b.secret, hush, tokens.a.b.secret",
    "sentry.dsn, hush, sentry.dsn"
  })
  void badValueIsNamed(String name, String value, String named) {
    assertThatThrownBy(() -> read(Map.of("berth." + name, value)))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining("berth." + named)
        .hasMessageNotContaining("hush");
  }

  private static Settings read(Map<String, String> given) {
    return Settings.read(SettingsReader.of(given));
  }
}
