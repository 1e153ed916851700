package dev.berth.database.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.MariaDb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;

class SocketDataSourceTest {
  @Test
  void cutClosesOneConnectionOnly() throws SQLException {
    SocketDataSource source = source("");
    try (Connection first = source.getConnection();
        Connection second = source.getConnection()) {
      DriverConnection.of(first).cut();

      assertThat(first.isValid(5)).isFalse();
      assertThat(second.isValid(5)).isTrue();
    }
  }

  @Test
  void factoryInTheUrlStillMakesTheSocket() throws SQLException {
    try (Connection connection = source("&socketFactory=" + Own.class.getName()).getConnection()) {
      assertThat(SocketDataSource.socketOf(DriverConnection.of(connection).connection()))
          .isInstanceOf(OwnSocket.class);
    }
  }

  private static SocketDataSource source(String options) throws SQLException {
    SocketDataSource source = new SocketDataSource();
    source.setUrl("jdbc:mariadb://127.0.0.1:" + MariaDb.shared().port() + "/?user=berth" + options);
    return source;
  }

  private static final class OwnSocket extends Socket {}

  public static final class Own extends SocketFactory {
    @Override
    public Socket createSocket() {
      return new OwnSocket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
      throw new IOException("unused");
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort)
        throws IOException {
      throw new IOException("unused");
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
      throw new IOException("unused");
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
        throws IOException {
      throw new IOException("unused");
    }
  }
}
