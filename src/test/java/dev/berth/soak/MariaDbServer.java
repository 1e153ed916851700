package dev.berth.soak;

import dev.berth.testing.MariaDb;
import java.sql.SQLException;
import java.util.List;

final class MariaDbServer extends Server {
  private static final int NO_SUCH_THREAD = 1094;

  private final MariaDb mariaDb;

  MariaDbServer() {
    // By default one LOAD DATA would lock the journal's counter against every other table's loads.
    this(MariaDb.startMariaDb("--max-connections=200", "--innodb-autoinc-lock-mode=2"));
  }

  private MariaDbServer(MariaDb mariaDb) {
    super(mariaDb.newDatabase());
    this.mariaDb = mariaDb;
  }

  @Override
  void restart() {
    mariaDb.restart();
  }

  @Override
  void crashAndRecover() {
    mariaDb.crash();
    mariaDb.launch();
  }

  @Override
  List<List<String>> connections() {
    return database.rows(
        "select id, substring_index(host, ':', -1) from information_schema.processlist where user = 'berth'");
  }

  @Override
  void kill(String connection) {
    try {
      database.run("kill " + connection);
    } catch (IllegalStateException e) {
      if (!(e.getCause() instanceof SQLException cause && cause.getErrorCode() == NO_SUCH_THREAD)) {
        throw e;
      }
    }
  }

  @Override
  void createTable(String name, String columns) {
    database.run("create table " + name + " (" + columns + ")");
  }

  @Override
  void createTrigger(String table, String event, String statements) {
    database.run(
        "create trigger %1$s_%2$s after %2$s on %1$s for each row begin %3$s end"
            .formatted(table, event, statements));
  }

  @Override
  String isOutsideSession() {
    return "user() not like 'berth@%'";
  }

  @Override
  String insertIfAbsent(String tableAndValues) {
    return "insert ignore into " + tableAndValues;
  }

  @Override
  String closeGate() {
    return "select get_lock('gate', 60)";
  }

  @Override
  String waitAtGate() {
    return "while not is_free_lock('gate') do do sleep(0.05); end while;";
  }

  @Override
  long sessionsAtGate() {
    return database.count("information_schema.processlist where state = 'User sleep'");
  }

  @Override
  List<String> tables() {
    return database.column("show tables");
  }

  @Override
  public void close() {
    mariaDb.close();
  }
}
