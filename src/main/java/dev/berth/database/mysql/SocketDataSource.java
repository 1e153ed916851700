package dev.berth.database.mysql;

import dev.berth.node.settings.DurationParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import javax.sql.PooledConnection;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Connection;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.HostAddress;
import org.mariadb.jdbc.MariaDbDataSource;
import org.mariadb.jdbc.MariaDbPoolConnection;
import org.mariadb.jdbc.client.impl.ConnectionHelper;
import org.mariadb.jdbc.util.ConfigurableSocketFactory;

/**
 * The driver's datasource with the options that it takes only from a URL, which is the user's: the
 * keepalive time, and a socket factory through which Berth can close a connection's socket.
 *
 * <p>The driver loads a factory with its own class loader, so the distribution has a second copy of
 * this class beside the drivers. The two copies share nothing but a connection's {@link
 * Configuration}.
 */
public final class SocketDataSource extends MariaDbDataSource {
  private static final String SOCKET = "berthSocket";
  private static final String USERS_FACTORY = "berthUsersSocketFactory";
  private static final int LINUX_MOST_SECONDS = 32_767;

  private String url = "";
  private @Nullable String password;
  private Duration handshakeTimeout = Duration.ZERO;
  private Duration keepaliveIdle = Duration.ZERO;

  @Override
  public void setUrl(String url) throws SQLException {
    super.setUrl(url);
    this.url = url;
  }

  @Override
  public void setPassword(String password) {
    this.password = password;
  }

  /** Takes the value of {@code berth.db.connect.timeout}. */
  public void setHandshakeTimeout(String duration) {
    handshakeTimeout = DurationParser.parse(duration);
  }

  /** Takes the value of {@code berth.db.keepalive.idle}. */
  public void setKeepaliveIdle(String duration) {
    keepaliveIdle = DurationParser.parse(duration);
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(getUser(), password);
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    Configuration given = Configuration.parse(url);
    return connect(
        user == null && password == null ? given : given.clone(user, password),
        handshakeTimeout,
        keepaliveIdle);
  }

  /** Liberty connects through {@code getXAConnection}, which calls these two. */
  @Override
  public PooledConnection getPooledConnection() throws SQLException {
    return new MariaDbPoolConnection(getConnection());
  }

  @Override
  public PooledConnection getPooledConnection(String user, String password) throws SQLException {
    return new MariaDbPoolConnection(getConnection(user, password));
  }

  /** {@code given} must be parsed anew for each connection, whose socket it comes to hold. */
  static Connection connect(Configuration given, Duration timeout, Duration keepaliveIdle)
      throws SQLException {
    Configuration own =
        given.toBuilder()
            .connectTimeout((int) timeout.toMillis())
            .tcpKeepAlive(true)
            .tcpKeepIdle((int) Math.min(LINUX_MOST_SECONDS, keepaliveIdle.toSeconds()))
            .socketFactory(Factory.class.getName())
            .build();
    if (given.socketFactory() != null) {
      own.nonMappedOptions().setProperty(USERS_FACTORY, given.socketFactory());
    }
    return Driver.connect(own);
  }

  /** Null for a Unix socket or a pipe, which the driver opens without a factory. */
  static @Nullable Socket socketOf(Connection connection) {
    return (Socket) connection.getContext().getConf().nonMappedOptions().get(SOCKET);
  }

  /** Makes the socket that the driver would have made, and notes it in the configuration. */
  public static final class Factory extends ConfigurableSocketFactory {
    private Properties options = new Properties();
    private String host = "";
    private @Nullable Configuration users;

    @Override
    public void setConfiguration(Configuration configuration, String host) {
      this.host = host;
      options = configuration.nonMappedOptions();
      String factory = options.getProperty(USERS_FACTORY);
      users = factory == null ? null : configuration.toBuilder().socketFactory(factory).build();
    }

    @Override
    public Socket createSocket() throws IOException {
      try {
        Socket socket =
            users == null
                ? getDefault().createSocket()
                : ConnectionHelper.standardSocket(users, HostAddress.from(host, 0));
        options.put(SOCKET, socket);
        return socket;
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw connected();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw connected();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
      throw connected();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw connected();
    }

    private static UnsupportedOperationException connected() {
      return new UnsupportedOperationException("The driver connects its sockets itself");
    }
  }
}
