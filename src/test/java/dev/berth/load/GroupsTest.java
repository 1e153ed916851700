package dev.berth.load;

import static dev.berth.testing.InProcessNode.problemOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Small appends that queue behind a held table, and so share a transaction. */
class GroupsTest {
  private final TestDatabase database = TestDatabase.h2();
  private final FailingDriver driver = new FailingDriver();

  @AutoClose
  private final InProcessNode node =
      new InProcessNode(driver.behind(database), Map.of("BERTH_QUEUE_MAX", "3"));

  private final List<CompletableFuture<Load>> loads = new ArrayList<>();
  private HeldLease busy;

  @BeforeEach
  void queueFourLoads() {
    database.run("create table t (id bigint)");
    node.every(Duration.ofMillis(50), node.engine.running::publish);
    busy =
        node.engine.leases.acquire(node.engine.tables.named("t").leaseName(), null).orElseThrow();
    for (int id = 0; id < 4; id++) {
      loads.add(send(id));
      await()
          .atMost(LoadFixture.PATIENCE)
          .until(() -> database.count("berth_load") == loads.size());
    }
  }

  @Test
  void fullQueueIsRefusedAndTheRestCommitTogether() {
    assertThat(problemOf(send(4)::join).code()).isEqualTo("OVERLOADED");
    AtomicInteger commits = new AtomicInteger();
    driver.before("commit", commits::incrementAndGet);

    node.engine.leases.release(busy);

    assertThat(loads).extracting(load -> load.join().rowsLoaded()).containsOnly(1L);
    assertThat(ids()).containsExactly("0", "1", "2", "3");
    assertThat(commits).hasValue(1);
  }

  @Test
  void groupWhoseCommitIsInDoubtSaysSoToAllAndLoadsOnce() {
    AtomicBoolean committed = new AtomicBoolean();
    driver.before("commit", () -> committed.set(true));
    driver.fails = call -> call.equals("execute checkpoint sync") && committed.getAndSet(false);

    node.engine.leases.release(busy);

    assertThat(loads)
        .allSatisfy(load -> assertThat(problemOf(load::join).detail()).contains("may or may not"));
    driver.fails = call -> false;
    for (int id = 0; id < 4; id++) {
      assertThat(send(id).join().replayed()).isTrue();
    }
    assertThat(ids()).containsExactly("0", "1", "2", "3");
  }

  @Test
  void loadThatIsCancelledInsideItsGroupFailsAlone() {
    String third = database.column("select id from berth_load order by seq").get(2);
    AtomicBoolean first = new AtomicBoolean(true);
    driver.before(
        "prepareStatement insert into berth_content",
        () -> {
          if (first.getAndSet(false)) {
            node.engine.running.cancel(third);
          }
        });

    node.engine.leases.release(busy);

    assertThat(problemOf(loads.remove(2)::join).detail()).contains("cancelled");
    assertThat(loads).extracting(load -> load.join().rowsLoaded()).containsOnly(1L);
    assertThat(ids()).containsExactly("0", "1", "3");
    assertThat(node.status(third).status()).isEqualTo(Status.CANCELLED);
  }

  private CompletableFuture<Load> send(int id) {
    return node.loadMeanwhile("t", "lock_wait=60", "id\n" + id + "\n", "k" + id);
  }

  private List<String> ids() {
    return database.column("select id from t order by _rowid_");
  }
}
