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

  /** Without a user or password, the driver looks for its own. */
  public static Connection logIn(DataSource source, Login login) throws SQLException {
    return login.user().isEmpty() && login.password().isEmpty()
        ? source.getConnection()
        : source.getConnection(login.user().orElse(""), login.password().orElse(null));
  }

  Connection open() throws SQLException {
    Connection connection = logIn(source, login);
    try {
      dialect.prepare(connection, (int) answerTimeout.toMillis());
      return connection;
    } catch (SQLException e) {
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
