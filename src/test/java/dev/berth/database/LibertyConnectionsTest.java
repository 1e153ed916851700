package dev.berth.database;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.node.settings.BadSetting;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class LibertyConnectionsTest {
  @Test
  void serverWithoutLibertysWrapperIsRefusedAtTheStart() {
    assertThatThrownBy(() -> LibertyConnections.check(new JdbcDataSource()))
        .isInstanceOf(BadSetting.class)
        .hasMessageContainingAll("WSJdbcConnection.connImpl", "version of Open Liberty");
  }
}
