package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** What a load does on every database. Each has a thin subclass, whose tests share one node. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CompatibilityTest
    implements NamesContract,
        BadRowsContract,
        ModesContract,
        KeysContract,
        OnceContract,
        QueueContract,
        OriginsContract,
        BatchesContract,
        HousekeepingContract {
  protected TestDatabase database;
  protected InProcessNode node;
  protected String t;

  private int tables;

  protected abstract TestDatabase newDatabase();

  @Override
  public TestDatabase database() {
    return database;
  }

  @Override
  public TestDatabase anotherDatabase() {
    return newDatabase();
  }

  @Override
  public InProcessNode node() {
    return node;
  }

  @Override
  public String t() {
    return t;
  }

  @BeforeAll
  void startNode() {
    database = newDatabase();
    database.run("create table flyway_schema_history (installed_rank int)");
    node = new InProcessNode(database);
    node.every(Duration.ofMillis(100), node.engine.running::publish);
    node.every(Duration.ofMillis(200), node.engine.claimScan::scan);
  }

  @BeforeEach
  void nameTable() {
    t = freshName();
  }

  @AfterEach
  void nothingIsLeftBehind() {
    await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .untilAsserted(
            () -> {
              assertThat(node.engine.leases.live()).isEmpty();
              assertThat(database.count("berth_hidden")).isZero();
            });
  }

  @AfterAll
  void stopNode() {
    if (node != null) {
      node.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> cases() {
    return Case.all().stream()
        .filter(each -> each.appliesTo(database))
        .map(each -> dynamicTest(each.name(), () -> each.check(node, database, freshName())));
  }

  @TestFactory
  Stream<DynamicTest> publicFiles() {
    return PublicFiles.tests(node, this::freshName);
  }

  @TestFactory
  Stream<DynamicTest> anyTableLoadsBackEqualFromEveryFormat() {
    return RoundTrips.tests(node, this::freshName);
  }

  protected String freshName() {
    return "t" + ++tables;
  }
}
