package dev.berth.bench;

import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;

/**
 * A database server with a node in front of it. Each side fills a table of its own there.
 *
 * @param client the database's own command line, connected to it
 * @param flush statements that write out what earlier runs left in memory
 */
record Site(TestDatabase database, NodeProcess node, Command client, List<String> flush) {
  static final String BERTH = "by_berth";
  static final String PEER = "by_peer";

  /** Makes a table anew, runs further statements, and leaves the next run nothing to write out. */
  Runnable fresh(String table, String definition, String... statements) {
    return () -> {
      database.run(
          "drop table if exists " + table, "create table " + table + " (" + definition + ")");
      settle(statements);
    };
  }

  Runnable missing(String table) {
    return () -> settle("drop table if exists " + table);
  }

  Command curl(String target, Path file) {
    return Command.curl(node, target, file);
  }

  /** Psql's load of a CSV file. */
  Command copy(String table, Path file) {
    return psql(copyFrom(table, file));
  }

  Command psql(String... statements) {
    Command command = client;
    for (String statement : statements) {
      command = command.with("-c", statement);
    }
    return command;
  }

  static String copyFrom(String table, Path file) {
    return copyFrom(table, "'" + file + "'");
  }

  static String copyFrom(String table, String source) {
    return "\\copy " + table + " from " + source + " (format csv, header)";
  }

  /** A contest after which each side's table must hold the same rows, and so many of them. */
  Contest contest(Shape shape, long rows, Side berth, Side peer) {
    return new Contest(rows, berth, peer, () -> requireSame(shape, rows, BERTH));
  }

  /** Throws unless the peer's table holds the same as {@code berth}, a table or a query. */
  void requireSame(Shape shape, long rows, String berth) {
    Checksum.requireSame(
        rows, Checksum.of(database, berth, shape), Checksum.of(database, PEER, shape));
  }

  private void settle(String... statements) {
    database.run(statements);
    database.run(flush.toArray(String[]::new));
  }
}
