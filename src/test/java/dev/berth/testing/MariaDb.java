package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.database.mysql.SocketDataSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.mariadb.jdbc.MariaDbDataSource;

/**
 * A real MariaDB on loopback, from the machine's own installation. With {@code
 * -Dberth.mysqld=PATH}, that MySQL server runs in its place.
 */
public final class MariaDb implements AutoCloseable {
  private static final String MYSQLD = System.getProperty("berth.mysqld");
  private static MariaDb shared;

  private final Path home = Programs.scratch("mariadb");
  private final int port = Programs.freePort();
  private final AtomicInteger databases = new AtomicInteger();
  private final List<String> serverCommand;
  private Process process;

  private MariaDb(Path server, boolean mysql, List<String> options) {
    // The data directory depends on this option, and some others would break its making.
    List<String> layout = options.stream().filter(each -> each.startsWith("--lower-case")).toList();
    List<String> initialise =
        mysql
            ? command(server, layout, "--initialize-insecure")
            : command(
                Programs.findOrSkip("mariadb-install-db"),
                layout,
                "--auth-root-authentication-method=normal",
                "--skip-test-db");
    DataTemplates.create(
        home.resolve("data"), List.of(server, layout), () -> Programs.run(initialise));
    serverCommand =
        command(
            server,
            options,
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + home.resolve("socket"),
            "--local-infile=1",
            "--loose-mysqlx=OFF");
    launch();
    database("mysql", "root")
        .run("create user berth@'127.0.0.1'", "grant process on *.* to berth@'127.0.0.1'");
  }

  public static boolean isMysql() {
    return MYSQLD != null;
  }

  /**
   * One server for all the tests that do it no harm. None of them crashes it, so it need not sync.
   */
  public static synchronized MariaDb shared() {
    if (shared == null) {
      shared = start("--max-connections=300", "--innodb-flush-log-at-trx-commit=0");
    }
    return shared;
  }

  /** A server of the caller's own, with options such as {@code --local-infile=0}. */
  public static MariaDb start(String... options) {
    return isMysql() ? new MariaDb(Path.of(MYSQLD), true, List.of(options)) : startMariaDb(options);
  }

  /** MariaDB itself, whatever {@code -Dberth.mysqld} says. */
  public static MariaDb startMariaDb(String... options) {
    Path server = Programs.findOrSkip("mariadbd", Path.of("/usr/sbin"));
    return new MariaDb(server, false, List.of(options));
  }

  /** MySQL 8.4 from {@code -Dberth.mysql84=BIN_DIR}. Without that, the test is skipped. */
  public static MariaDb startMysql84(String... options) {
    Path server = Programs.directoryOrSkip("berth.mysql84").resolve("mysqld");
    return new MariaDb(server, true, List.of(options));
  }

  /** A database in which Berth's user has the manual's rights. The test's own SQL runs as root. */
  public TestDatabase newDatabase() {
    String name = "test" + databases.incrementAndGet();
    asRoot(
        "create database " + name,
        "grant select, insert, update, delete, create, alter, drop, create temporary tables on "
            + name
            + ".* to berth@'127.0.0.1'");
    return database(name, "berth");
  }

  public void asRoot(String... statements) {
    database("mysql", "root").run(statements);
  }

  public int port() {
    return port;
  }

  /** Stops the server in its tracks. Its sockets stay open. */
  public void freeze() {
    Programs.signal("STOP", Stream.of(process.toHandle()));
  }

  public void resume() {
    Programs.signal("CONT", Stream.of(process.toHandle()));
  }

  /** Shuts the server down cleanly, and starts it again. */
  public void restart() {
    Programs.signal("TERM", Stream.of(process.toHandle()));
    unchecked(process::waitFor);
    launch();
  }

  /** Ends the server without a checkpoint, as a crash would. */
  public void crash() {
    Programs.kill(process);
  }

  /** Starts the server, also after a {@link #crash}, and waits until it answers. */
  public void launch() {
    process =
        Programs.start(
            new ProcessBuilder(serverCommand)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(home.resolve("log").toFile())));
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(50))
        .failFast(() -> assertThat(process.isAlive()).as(this::log).isTrue())
        .ignoreExceptions()
        .until(() -> database("mysql", "root").value("select 1").equals("1"));
  }

  public String log() {
    return unchecked(() -> Files.readString(home.resolve("log")));
  }

  @Override
  public void close() {
    Programs.kill(process);
  }

  private TestDatabase database(String name, String user) {
    String url = "jdbc:mariadb://127.0.0.1:" + port + "/" + name;
    return new TestDatabase(
        "mysql",
        Map.of("BERTH_DB_URL", url, "BERTH_DB_USER", user),
        unchecked(() -> new MariaDbDataSource(url + "?user=root")),
        unchecked(() -> nodeSource(url + "?user=" + user)));
  }

  private static SocketDataSource nodeSource(String url) throws SQLException {
    SocketDataSource source = new SocketDataSource();
    source.setUrl(url);
    source.setHandshakeTimeout("30s");
    return source;
  }

  /** The caller's options come last, so that they win. */
  private List<String> command(Path program, List<String> options, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                // A starting server deletes every temporary table that it finds there.
                "--tmpdir=" + home,
                "--datadir=" + home.resolve("data")));
    command.addAll(List.of(arguments));
    command.addAll(options);
    return command;
  }
}
