package dev.berth.bench;

import dev.berth.testing.MariaDb;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The servers of one run, each started when first needed. */
final class Rig implements AutoCloseable {
  private static final int WARM_UP_LOADS = 200;

  private final String jvmArgs;
  private final Deque<Runnable> stops = new ArrayDeque<>();
  private final List<String> versions = new ArrayList<>();
  private Postgres postgres;
  private Site postgresSite;

  Rig(String moreJvmArgs) {
    jvmArgs = ("-Xmx256m " + moreJvmArgs).strip();
  }

  /** Durability is the default. Only background work is kept from falling on one side's run. */
  Postgres postgresServer() {
    if (postgres == null) {
      postgres =
          Postgres.start(
              "max_wal_size=16GB", "min_wal_size=2GB", "checkpoint_timeout=1h", "autovacuum=off");
      onClose(postgres::close);
      TestDatabase database = postgres.database("postgres");
      versions.add(
          "PostgreSQL %s with fsync %s"
              .formatted(
                  database.value("select split_part(version(), ' ', 2)"),
                  database.value("show fsync")));
    }
    return postgres;
  }

  Site postgres() {
    if (postgresSite == null) {
      TestDatabase database = postgresServer().database("postgres");
      Command psql =
          Command.of(Postgres.program("psql"), "-X", "-q", "-v", "ON_ERROR_STOP=1")
              .with(
                  "host=127.0.0.1 user=berth dbname=postgres client_encoding=UTF8 sslmode=disable"
                      + " gssencmode=disable port="
                      + postgres.port());
      postgresSite =
          new Site(database, start(new NodeProcess(database)), psql, List.of("checkpoint"));
    }
    return postgresSite;
  }

  /** As for PostgreSQL, the log and the cache hold a run, so that none pays for the one before. */
  Site mariaDb() {
    MariaDb server = MariaDb.start("--innodb-log-file-size=1G", "--innodb-buffer-pool-size=1G");
    onClose(server::close);
    TestDatabase database = server.newDatabase();
    versions.add("MariaDB " + database.value("select substring_index(version(), '-', 1)"));
    Command client =
        Command.of("mariadb", "--no-defaults", "--local-infile=1", "--skip-ssl", "--user=berth")
            .with(
                "--host=127.0.0.1", "--port=" + server.port(), database.value("select database()"));
    return new Site(database, start(new NodeProcess(database)), client, List.of());
  }

  NodeProcess start(NodeProcess node) {
    node.with("JVM_ARGS", jvmArgs).start();
    onClose(() -> stop(node));
    // A few large loads would leave the code that runs once a request uncompiled.
    Command.curl(node, "warm_up", new Sample(Shapes.ORDERS, 100).csv()).times(WARM_UP_LOADS).run();
    return node;
  }

  /** Stops a node in good order, so that its JVM writes any recording. */
  static void stop(NodeProcess node) {
    if (ProcessHandle.of(node.pid()).filter(Rig::isOurs).isPresent()) {
      node.signal("TERM");
    }
    node.awaitExit();
  }

  void onClose(Runnable stop) {
    stops.push(stop);
  }

  String describe() {
    List<String> parts = new ArrayList<>(List.of(Machine.describe()));
    parts.addAll(versions);
    parts.add("nodes with `" + jvmArgs + "`");
    return String.join("; ", parts) + ".";
  }

  /** Last started, first stopped: a node needs its database to stop. */
  @Override
  public void close() {
    stops.forEach(Runnable::run);
  }

  /** The id of a node that has ended may be another process's by now. */
  private static boolean isOurs(ProcessHandle process) {
    return process.parent().filter(ProcessHandle.current()::equals).isPresent();
  }
}
