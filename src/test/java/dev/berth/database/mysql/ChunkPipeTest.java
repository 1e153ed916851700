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

class ChunkPipeTest {
  @Test
  void lullEndsTheStatementAndLaterRowsGetAnother() throws SQLException {
    List<String> statements = new CopyOnWriteArrayList<>();
    ChunkPipe pipe =
        new ChunkPipe(rows -> statements.add(new String(unchecked(rows::readAllBytes), UTF_8)));

    pipe.put("1\n".getBytes(UTF_8));
    await().atMost(Duration.ofMinutes(1)).until(() -> !statements.isEmpty());
    pipe.put("2\n".getBytes(UTF_8));
    pipe.finish();

    assertThat(statements).containsExactly("1\n", "2\n");
  }

  @Test
  void failedStatementStopsTheWriterRatherThanBlockIt() {
    SQLException refused = new SQLException("refused");
    ChunkPipe pipe =
        new ChunkPipe(
            rows -> {
              throw refused;
            });

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 10; i++) {
                pipe.put(new byte[1]);
              }
            })
        .isSameAs(refused);
  }
}
