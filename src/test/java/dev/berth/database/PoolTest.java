package dev.berth.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.node.settings.Login;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PoolTest {
  private final TestDatabase database = TestDatabase.h2();
  @AutoClose private final InProcessNode node = new InProcessNode(database);
  private boolean exhausted;

  private final DataSource source =
      (DataSource)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {DataSource.class},
              (proxy, method, arguments) -> {
                if (exhausted) {
                  throw new SQLException("Timed out waiting for a connection");
                }
                return database.connect();
              });
  private final Login login = new Login(Optional.empty(), Optional.empty(), Optional.empty());
  private final Pool pool =
      new Pool(
          "loads",
          1,
          new Connections(source, login, node.engine.database.dialect(), Duration.ZERO),
          () -> {});

  @Test
  void poolThatIsOnlyBusyCanLend() {
    try (Session load = pool.open()) {
      exhausted = true;
      assertThatThrownBy(pool::open).isInstanceOf(DatabaseException.class);
      pool.check();

      assertThat(pool.canLend()).isTrue();
      assertThat(load.exists("select 1")).isTrue();
    }
    assertThat(pool.canLend()).isTrue();
  }

  @Test
  void poolThatHasNothingOutAndNothingToGiveCannot() {
    exhausted = true;
    pool.check();
    assertThat(pool.canLend()).isFalse();

    exhausted = false;
    pool.check();
    assertThat(pool.canLend()).isTrue();
  }
}
