package dev.berth.database;

import dev.berth.node.settings.Login;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * Connections from one of the server's datasources, logged in and prepared for Berth's statements.
 *
 * @param answerTimeout how long a statement may go unanswered; zero leaves that to the watchdog
 */
public record Connections(DataSource source, Login login, Dialect dialect, Duration answerTimeout) {

  /**
   * Logs in as Berth has read its settings, which a datasource cannot where they are in the URL.
   * Liberty trims a password given this way, so one that it would change is left to the datasource.
   */
  public static Connection logIn(DataSource source, Login login) throws SQLException {
    String password = login.password().orElse("");
    return login.user().isPresent() && password.equals(password.trim())
        ? source.getConnection(login.user().get(), login.password().orElse(null))
        : source.getConnection();
  }

  Connection open() throws SQLException {
    Connection connection = logIn(source, login);
    try {
      dialect.prepare(connection, (int) answerTimeout.toMillis());
      return connection;
    } catch (SQLException | RuntimeException | Error e) {
      connection.close();
      throw e;
    }
  }

  /** For a library that opens its connections itself. */
  DataSource asDataSource() {
    return (DataSource)
        Proxy.newProxyInstance(
            Connections.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) ->
                method.getName().equals("getConnection")
                    ? open()
                    : method.invoke(source, arguments));
  }
}
