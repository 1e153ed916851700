package dev.berth.database.mysql;

import dev.berth.database.LibertyConnections;
import dev.berth.database.SqlError;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;

/** The driver's own connection beneath a pool's. */
record DriverConnection(org.mariadb.jdbc.Connection connection) {
  static DriverConnection of(Connection pooled) throws SQLException {
    return new DriverConnection(
        LibertyConnections.unwrap(pooled, org.mariadb.jdbc.Connection.class));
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

  /**
   * Fails any call under way, at once. The driver's {@code abort} first logs in again and then
   * waits for the blocked read, so it hangs with the server.
   */
  void cut() throws SQLException {
    Socket socket = SocketDataSource.socketOf(connection);
    if (socket == null) {
      connection.abort(Runnable::run);
      return;
    }
    try {
      socket.close();
    } catch (IOException e) {
      throw broken(e);
    }
  }

  static SQLException broken(Exception cause) {
    return new SQLException(SqlError.messageOf(cause), "08006", cause);
  }
}
