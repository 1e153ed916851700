package dev.berth.database.mysql;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RelayTest {
  @Test
  void lullEndsTheStatementAndLaterRowsGetAnother() throws SQLException {
    List<String> statements = new CopyOnWriteArrayList<>();
    Relay relay =
        new Relay(rows -> statements.add(new String(unchecked(rows::readAllBytes), UTF_8)));

    relay.put("1\n".getBytes(UTF_8));
    await().atMost(Duration.ofMinutes(1)).until(() -> !statements.isEmpty());
    relay.put("2\n".getBytes(UTF_8));
    relay.finish();

    assertThat(statements).containsExactly("1\n", "2\n");
  }

  @Test
  void failedStatementStopsTheWriterRatherThanBlockIt() {
    SQLException refused = new SQLException("refused");
    Relay relay =
        new Relay(
            rows -> {
              throw refused;
            });

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 10; i++) {
                relay.put(new byte[1]);
              }
            })
        .isSameAs(refused);
  }
}
