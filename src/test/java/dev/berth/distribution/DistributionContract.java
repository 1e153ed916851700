package dev.berth.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Status;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * The real zip on one kind of database, whose user has only the manual's rights and a password in
 * the URL. The tests share one node, so each uses tables of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DistributionContract
    implements CascadesContract, OtherClientsContract, RefreshContract {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  /** With what Liberty would expand or tidy, were it given the password. */
  static final String PASSWORD = "sesame ${a}//ö";

  /** Its own SQL runs as the database's administrator. */
  TestDatabase database;

  @AutoClose NodeProcess node;
  Api api;

  /** Starts the server, and makes a database whose user needs {@link #PASSWORD}. */
  abstract TestDatabase startDatabase();

  /** The user and password as parameters of the driver's URL. */
  abstract String credentials();

  @Override
  public TestDatabase database() {
    return database;
  }

  @Override
  public Api api() {
    return api;
  }

  @Override
  public void createForBerth(String... statements) {
    database.run(statements);
  }

  String url() {
    return database.settings().get("BERTH_DB_URL") + "?" + credentials();
  }

  @BeforeAll
  void start() {
    database = startDatabase();
    String url = url();
    node = new NodeProcess().with("BERTH_DB_URL", url).with("BERTH_DB_REPLICA_URL", url).start();
    api = node.api();
  }

  @Test
  void commandLoadsAFileInEveryMode() {
    load(Csv.rows(1, 1000), "--key", "id");
    load(Csv.rows(1001, 10));
    load("id,note\n1,changed\n2000,new\n", "--mode", "upsert");
    load("id\n2\n3\n", "--mode", "delete");

    assertThat(database.count("modes")).isEqualTo(1009);
    assertThat(api.rows("modes").get(0)).containsExactly("1", "changed");

    load("id,note\n7,alone\n", "--mode", "replace");

    assertThat(database.rows("select id, note from modes")).containsExactly(List.of("7", "alone"));
  }

  @Test
  void backgroundLoadFinishes() {
    String id = api.accept("later", Csv.rows(1, 100)).id();

    await().atMost(PATIENCE).until(() -> api.status(id).status() == Status.SUCCEEDED);
    assertThat(database.count("later")).isEqualTo(100);
  }

  @Test
  void failedStatementLeavesItsConnectionFitForTheNextLoad() {
    createForBerth("create table twice (id bigint primary key, note varchar(50))");

    for (int round = 0; round < 3; round++) {
      assertThat(api.post("twice", "id,note\n1,a\n1,b\n").problem().code())
          .isEqualTo("CONSTRAINT_VIOLATION");
    }

    assertThat(api.post("twice", "id,note\n1,a\n2,b\n").load().rowsLoaded()).isEqualTo(2);
    assertThat(node.log()).doesNotContain("NullPointerException");
  }

  @Test
  void replicaLogsInByItsUrlAndThePasswordIsNeverShown() throws IOException {
    api.post("shown", Csv.rows(1, 1)).load();

    assertThat(api.rows("shown")).hasSize(1);
    assertThat(node.log()).doesNotContain("sesame", "replica is unavailable");
    assertThat(api.get("v1/node").body()).contains("replica").doesNotContain("sesame");
    try (Stream<Path> files =
        Files.walk(node.dataDir().resolve("node-" + node.port() + "/berth/logs"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("sesame");
      }
    }
  }

  private void load(String content, String... options) {
    Stream<String> command = Stream.of("load", Cli.file("modes.csv", content));
    Cli.Result result =
        Cli.run(node.url(), Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    assertThat(result.exit()).as(result.err()).isZero();
  }
}
