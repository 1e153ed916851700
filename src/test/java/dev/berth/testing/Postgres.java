package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A real PostgreSQL on loopback, from the machine's own installation, with its default durability.
 * With {@code -Dberth.postgres=BIN_DIR}, that installation runs in its place.
 */
public final class Postgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final String BIN_DIR = System.getProperty("berth.postgres");
  private static Postgres shared;

  private final Path bin;
  private final Path data;
  private final int port = Programs.freePort();
  private final List<String> options;
  private final AtomicInteger databases = new AtomicInteger();
  private Process process;

  private Postgres(Path bin, List<String> options) {
    this.bin = bin;
    this.options = options;
    Path home = Programs.scratch("postgres");
    data = home.resolve("data");
    if (ROOT) {
      Programs.run(List.of("chown", "nobody", home.toString()));
    }
  }

  /** One server for all the tests that do it no harm. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      shared = start("max_connections=300");
    }
    return shared;
  }

  /** A server of the caller's own, with settings such as {@code max_wal_size=8GB}. */
  public static Postgres start(String... options) {
    return start(unchecked(() -> program("initdb").toRealPath()).getParent(), options);
  }

  /** PostgreSQL 18 from {@code -Dberth.postgres18=BIN_DIR}. Without that, the test is skipped. */
  public static Postgres start18(String... options) {
    return start(Programs.directoryOrSkip("berth.postgres18"), options);
  }

  private static Postgres start(Path bin, String... options) {
    Postgres server = new Postgres(bin, List.of(options));
    List<String> initdb =
        server.command(
            "initdb",
            "-D",
            server.data.toString(),
            "-U",
            "berth",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "-N");
    DataTemplates.create(server.data, List.of(bin), () -> Programs.run(initdb));
    server.launch();
    return server;
  }

  /** One of PostgreSQL's programs, such as {@code psql}. */
  public static Path program(String name) {
    if (BIN_DIR != null) {
      return Path.of(BIN_DIR, name);
    }
    File[] versions =
        Optional.ofNullable(new File("/usr/lib/postgresql").listFiles()).orElse(new File[0]);
    Path[] debian =
        Stream.of(versions)
            .sorted(Comparator.reverseOrder())
            .map(v -> v.toPath().resolve("bin"))
            .toArray(Path[]::new);
    return Programs.find(name, debian)
        .orElseThrow(
            () ->
                new AssertionError(
                    "The tests need PostgreSQL's " + name + ". Install its server."));
  }

  /** A streaming replica of this server. */
  public Postgres startReplica() {
    Postgres replica = new Postgres(bin, options);
    Programs.run(
        command(
            "pg_basebackup",
            "-D",
            replica.data.toString(),
            "-h",
            "127.0.0.1",
            "-p",
            "" + port,
            "-U",
            "berth",
            "-R",
            "-N",
            "-c",
            "fast"));
    replica.launch();
    return replica;
  }

  public TestDatabase newDatabase() {
    return database(create(""));
  }

  /**
   * A database that nodes use as a new role with only the manual's rights. The test's own SQL runs
   * as the superuser.
   *
   * @param options those of CREATE DATABASE
   */
  public TestDatabase newDatabaseFor(String role, String options) {
    TestDatabase database = database(create(options), role);
    database.run(
        "create role " + role + " login", "grant usage, create on schema public to " + role);
    return database;
  }

  public TestDatabase database(String name) {
    return database(name, "berth");
  }

  private TestDatabase database(String name, String role) {
    String url = "jdbc:postgresql://127.0.0.1:" + port + "/" + name;
    return new TestDatabase(
        "postgresql",
        Map.of("BERTH_DB_URL", url, "BERTH_DB_USER", role),
        source(url, "berth"),
        source(url, role));
  }

  private String create(String options) {
    String name = "test" + databases.incrementAndGet();
    database("postgres").run("create database " + name + " " + options);
    return name;
  }

  private static PGSimpleDataSource source(String url, String role) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    source.setUser(role);
    return source;
  }

  /** Ends the trust that a role is shown on loopback. */
  public void requirePasswordOf(String role) {
    Path rules = data.resolve("pg_hba.conf");
    unchecked(
        () ->
            Files.writeString(
                rules,
                "host all " + role + " 127.0.0.1/32 scram-sha-256\n" + Files.readString(rules)));
    database("postgres").run("select pg_reload_conf()");
  }

  public int port() {
    return port;
  }

  /** Stops every process of the server in its tracks. Its sockets stay open. */
  public void freeze() {
    Programs.signal("STOP", Stream.of(process.toHandle()));
    Programs.signal("STOP", process.descendants());
  }

  public void resume() {
    Programs.signal("CONT", Stream.concat(process.descendants(), Stream.of(process.toHandle())));
  }

  /** Shuts the server down cleanly, without waiting for its clients, and starts it again. */
  public void restart() {
    Programs.signal("INT", Stream.of(process.toHandle()));
    unchecked(process::waitFor);
    launch();
  }

  /** Ends the server without a checkpoint, as a crash would. */
  public void crash() {
    resume();
    Programs.signal("QUIT", Stream.of(process.toHandle()));
    unchecked(process::waitFor);
  }

  /** Starts the server, also after a {@link #crash}, and waits until it answers. */
  public void launch() {
    List<String> command =
        command("postgres", "-D", data.toString(), "-h", "127.0.0.1", "-p", "" + port, "-k", "");
    options.forEach(option -> command.addAll(List.of("-c", option)));
    process =
        Programs.start(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                    ProcessBuilder.Redirect.appendTo(data.resolveSibling("log").toFile())));
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(50))
        .ignoreExceptions()
        .until(() -> database("postgres").value("select 1").equals("1"));
  }

  public String log() {
    return unchecked(() -> Files.readString(data.resolveSibling("log")));
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      crash();
    }
  }

  /** PostgreSQL refuses to run as root. */
  private List<String> command(String name, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(
          List.of(
              "setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups", "env", "-C", "/"));
    }
    command.add(bin.resolve(name).toString());
    command.addAll(List.of(arguments));
    return command;
  }
}
