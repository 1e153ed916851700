package dev.berth.database.mysql;

import dev.berth.database.Internals;
import dev.berth.database.SqlError;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import jdk.net.ExtendedSocketOptions;

/** The driver's own connection beneath a pool's, and its socket, which it does not lend out. */
record DriverConnection(org.mariadb.jdbc.Connection connection) {
  private static final int LINUX_MOST_SECONDS = 32_767;

  private static final ClassValue<Optional<Field>> SOCKET = Internals.fieldNamed("socket");

  static DriverConnection of(Connection pooled) throws SQLException {
    return new DriverConnection(Internals.unwrap(pooled, org.mariadb.jdbc.Connection.class));
  }

  static int keepaliveSeconds(Duration idle) {
    return (int) Math.min(LINUX_MOST_SECONDS, idle.toSeconds());
  }

  boolean isMariaDb() {
    return connection.getContext().getVersion().isMariaDBServer();
  }

  boolean isMariaDbSince(int major, int minor) {
    return isMariaDb()
        && connection.getContext().getVersion().versionGreaterOrEqual(major, minor, 0);
  }

  boolean allowsLocalInfile() {
    return connection.getContext().getConf().allowLocalInfile();
  }

  /** How many warnings and notes the last statement raised, whether or not the server kept them. */
  int warnings() {
    return connection.getContext().getWarning();
  }

  /** The driver takes this time only from its URL, which is the user's. */
  void keepAlive(Duration idle) throws SQLException {
    Socket socket = socket();
    try {
      if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
        socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, keepaliveSeconds(idle));
      }
    } catch (IOException e) {
      throw broken(e);
    }
  }

  /**
   * Fails any call under way, at once. The driver's {@code abort} first logs in again and then
   * waits for the blocked read, so it hangs with the server.
   */
  void cut() throws SQLException {
    try {
      socket().close();
    } catch (IOException e) {
      throw broken(e);
    }
  }

  static SQLException broken(Exception cause) {
    return new SQLException(SqlError.messageOf(cause), "08006", cause);
  }

  private Socket socket() throws SQLException {
    Object client = connection.getClient();
    return (Socket) Internals.read(SOCKET.get(client.getClass()).orElseThrow(), client);
  }
}
