package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/**
 * An empty database for a test.
 *
 * @param settings the {@code BERTH_*} variables that point a node at it
 * @param dataSource for the test's own SQL, with every right
 * @param nodeSource for a node in the test's process, with the rights of Berth's user
 */
public record TestDatabase(
    String kind, Map<String, String> settings, DataSource dataSource, DataSource nodeSource) {

  /** An embedded database, opened as the server's configuration opens it. */
  public static TestDatabase h2() {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL(
        unchecked(() -> Files.readString(Path.of("liberty/db-h2.xml")))
            .replaceFirst("(?s).*\"(jdbc:h2:[^\"]*)\".*", "$1")
            .replace("${berth.data.dir}", Programs.scratch("h2").toString()));
    return new TestDatabase("h2", Map.of(), source, source);
  }

  public Connection connect() {
    return unchecked(dataSource::getConnection);
  }

  /** Runs statements, each committed by itself. */
  public void run(String... statements) {
    unchecked(
        () -> {
          try (Connection connection = connect();
              Statement statement = connection.createStatement()) {
            for (String sql : statements) {
              statement.execute(sql);
            }
            return true;
          }
        });
  }

  /** Runs statements in a transaction that keeps its locks until the result is closed. */
  public Connection hold(String... statements) {
    return unchecked(
        () -> {
          Connection connection = connect();
          connection.setAutoCommit(false);
          try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
              statement.execute(sql);
            }
          }
          return connection;
        });
  }

  /** Every row of a query, its values as text. */
  public List<List<String>> rows(String sql) {
    return unchecked(
        () -> {
          try (Connection connection = connect();
              Statement statement = connection.createStatement();
              ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
              List<String> row = new ArrayList<>();
              for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.add(result.getString(i));
              }
              rows.add(row);
            }
            return rows;
          }
        });
  }

  /** The first column of a query. */
  public List<String> column(String sql) {
    return rows(sql).stream().map(row -> row.get(0)).toList();
  }

  public String value(String sql) {
    return rows(sql).get(0).get(0);
  }

  /** The number of rows in {@code from}: a table, with or without a condition. */
  public long count(String from) {
    return Long.parseLong(value("select count(*) from " + from));
  }
}
