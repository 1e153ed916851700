package dev.berth.load;

import static dev.berth.testing.InProcessNode.problemOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The embedded database, behind a driver that fails the calls which a test names. */
class FaultsAfterCommitTest {
  private final TestDatabase database = TestDatabase.h2();
  private final FailingDriver driver = new FailingDriver();

  @AutoClose private final InProcessNode node = new InProcessNode(driver.behind(database));

  static Stream<Throwable> faults() {
    return Stream.of(
        new SQLException("refused", "42000"), new IllegalStateException(), new OutOfMemoryError());
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultAfterTheCommitIsNoRefusal(Throwable thrown) {
    database.run("create table t (id bigint)");
    driver.fault = thrown;
    for (String step : new String[] {"setAutoCommit true", "execute checkpoint sync"}) {
      database.run("delete from t");
      AtomicBoolean once = new AtomicBoolean(true);
      driver.fails = call -> call.equals(step) && once.getAndSet(false);

      assertThat(node.refusal("t", "lock_wait=60", "id\n1\n").detail()).contains("may or may not");
      assertThat(database.count("t")).isOne();
    }
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultInPublishingANewTableIsNoRefusal(Throwable thrown) {
    driver.fault = thrown;
    driver.fails = call -> call.contains("delete from berth_hidden");

    assertThat(node.refusal("t", "", "id\n1\n").detail()).contains("may or may not");

    driver.fails = call -> false;
    assertThat(node.load("t", "lock_wait=60", "id\n2\n").tableCreated()).isFalse();
    assertThat(database.count("t")).isEqualTo(2);
  }

  @Test
  void overturnThatIsCutShortChangesNothing() {
    Load load = committedUnderATakenName();
    driver.fails = call -> call.contains("set status = 'failed'");

    node.engine.sweeper.sweep();

    assertThat(database.count("berth_content where load_id = '" + load.id() + "'")).isOne();
    assertThat(database.count("berth_hidden where decided")).isOne();
  }

  @Test
  void overturnedTableIsNotPublishedOnceItsNameIsFree() {
    Load load = committedUnderATakenName();
    driver.fails = call -> call.startsWith("execute drop table");
    node.engine.sweeper.sweep();
    assertThat(node.status(load.id()).status()).isEqualTo(Status.FAILED);

    driver.fails = call -> false;
    database.run("drop table t");
    node.engine.sweeper.sweep();

    assertThat(node.describe("t")).isEmpty();
    assertThat(database.count("berth_hidden")).isZero();
  }

  @Test
  void nameTakenJustAfterTheCommitOverturnsTheLoadAndFreesItsKey() {
    takeNameBeforeTheRename();

    Problem problem = problemOf(() -> node.load("t", "", "id\n1\n".getBytes(UTF_8), "k"));

    assertThat(problem.detail()).contains("Another client", "Nothing was loaded");
    assertThat(node.status(problem.loadId()).status()).isEqualTo(Status.FAILED);
    assertThat(node.load("t", "", "id\n1\n".getBytes(UTF_8), "k").replayed()).isFalse();
    assertThat(database.count("t")).isOne();
  }

  @Test
  void overturnedTableOfABatchLeavesTheOthersLoadedOnce() {
    takeNameBeforeTheRename();
    database.run("create table u (id bigint)");
    Batches keyed = new Batches(node, "").withKey("k");

    Problem problem = keyed.refusal("", "t", "id\n1\n", "u", "id\n1\n");

    assertThat(problem.detail()).contains("other tables are loaded");
    assertThat(keyed.send("", "t", "id\n1\n", "u", "id\n1\n").loads())
        .extracting(Load::status)
        .containsExactly(Status.FAILED, Status.SUCCEEDED);
    assertThat(List.of(database.count("t"), database.count("u"))).containsExactly(0L, 1L);
  }

  private void takeNameBeforeTheRename() {
    driver.before(
        "execute checkpoint sync", () -> database.run("create table if not exists t (id bigint)"));
  }

  private Load committedUnderATakenName() {
    Load load = node.load("t", "", "id\n1\n");
    database.run(
        "alter table t rename to berth_new_a",
        "create table t (other int)",
        "update berth_content set load_id = '" + load.id() + "'",
        "insert into berth_hidden values ('berth_new_a', '%s', 't', '%s', '%s', true)"
            .formatted(
                node.engine.tables.defaultSchema(),
                node.engine.tables.named("t").leaseName(),
                load.id()));
    return load;
  }
}
