package dev.berth.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.ledger.ChangeFeed;
import dev.berth.ledger.LoadQueries;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node beside one of a later version, whose records hold options that it does not know. */
class LaterOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "later=true, append",
    "mode=upsert&trim=later, upsert",
    "mode=later, later",
    "timezone=later, append",
    "lock_wait=1&lock_wait=2, append"
  })
  void loadIsShownAndLeftInItsPlaceUntilCancelled(String options, String mode) {
    TestDatabase database = TestDatabase.h2();
    String later;
    String behind;
    try (InProcessNode accepting = new InProcessNode(database)) {
      accepting.engine.taskWorkers.close();
      later = accepting.accept("t", "", "id\n1\n", null).id();
      behind = accepting.accept("t", "", "id\n2\n", null).id();
    }
    database.run(
        "update berth_load set options = '%s&file_name=a.csv' where id = '%s'"
            .formatted(options, later));
    try (InProcessNode node = new InProcessNode(database)) {
      assertThat(node.engine.runTask.run(later)).as("worth scanning again at once").isFalse();
      String other = node.accept("other", "", "id\n3\n", null).id();
      await().until(() -> node.status(other).status() == Status.SUCCEEDED);

      assertThat(node.status(later))
          .extracting(Load::status, Load::attempts, Load::mode, Load::fileName)
          .containsExactly(Status.QUEUED, 0, mode, "a.csv");
      assertThat(node.status(behind).status()).isEqualTo(Status.QUEUED);
      LoadQueries.Filter all = new LoadQueries.Filter(null, null, null, null, 10);
      assertThat(
              node.engine
                  .database
                  .reads()
                  .get(s -> node.engine.ledger.queries().page(s, all))
                  .loads())
          .extracting(Load::id)
          .containsExactly(other, behind, later);

      ChangeFeed changes = new ChangeFeed(node.engine.database, node.engine.ledger.queries());
      changes.poll(stored -> {});
      node.engine.running.cancel(later);
      List<String> changed = new ArrayList<>();
      changes.poll(stored -> changed.add(stored.id()));
      assertThat(changed).contains(later);
      node.engine.claimScan.scan();
      await().until(() -> node.status(behind).status() == Status.SUCCEEDED);
      assertThat(database.column("select id from t")).containsExactly("2");
    }
  }
}
