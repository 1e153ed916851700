package dev.berth.soak;

import dev.berth.testing.Postgres;
import java.util.List;

final class PostgresServer extends Server {
  private final Postgres postgres;

  PostgresServer() {
    // Frequent checkpoints keep the recovery from a crash short.
    this(Postgres.start("max_connections=200", "max_wal_size=64MB"));
  }

  private PostgresServer(Postgres postgres) {
    super(postgres.newDatabaseFor("loader", ""));
    this.postgres = postgres;
  }

  @Override
  void restart() {
    postgres.restart();
  }

  @Override
  void crashAndRecover() {
    postgres.crash();
    postgres.launch();
  }

  @Override
  List<List<String>> connections() {
    return database.rows("select pid, client_port from pg_stat_activity where usename = 'loader'");
  }

  @Override
  void kill(String connection) {
    database.run("select pg_terminate_backend(" + connection + ")");
  }

  @Override
  void createTable(String name, String columns) {
    database.run(
        "create table " + name + " (" + columns + ")",
        "grant select, insert, update, delete on " + name + " to loader");
  }

  @Override
  void createTrigger(String table, String event, String statements) {
    database.run(
        """
        create function %1$s_%2$s() returns trigger language plpgsql security definer
          as $$ begin %3$s return null; end $$;
        create trigger on_%2$s after %2$s on %1$s for each row execute function %1$s_%2$s()"""
            .formatted(table, event, statements));
  }

  @Override
  String isOutsideSession() {
    return "session_user <> 'loader'";
  }

  @Override
  String insertIfAbsent(String tableAndValues) {
    return "insert into " + tableAndValues + " on conflict do nothing";
  }

  @Override
  String closeGate() {
    return "select pg_advisory_lock(0)";
  }

  @Override
  String waitAtGate() {
    return "while not pg_try_advisory_xact_lock_shared(0) loop perform pg_sleep(0.05); end loop;";
  }

  @Override
  long sessionsAtGate() {
    return database.count("pg_stat_activity where wait_event = 'PgSleep'");
  }

  @Override
  List<String> tables() {
    return database.column("select tablename from pg_tables where schemaname = 'public'");
  }

  @Override
  public void close() {
    postgres.close();
  }
}
