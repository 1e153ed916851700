package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The embedded database, behind a driver that fails the calls which a test names. */
class FaultsAfterCommitTest {
  private volatile Predicate<String> fails = call -> false;
  private volatile Throwable fault = new SQLException("refused", "42000");

  private final TestDatabase database = TestDatabase.h2();

  @AutoClose
  private final InProcessNode node =
      new InProcessNode(
          new TestDatabase(
              "h2",
              Map.of(),
              database.dataSource(),
              (DataSource) failing(DataSource.class, database.nodeSource())));

  static Stream<Throwable> faults() {
    return Stream.of(
        new SQLException("refused", "42000"), new IllegalStateException(), new OutOfMemoryError());
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultAfterTheCommitIsNoRefusal(Throwable thrown) {
    database.run("create table t (id bigint)");
    fault = thrown;
    for (String step : new String[] {"setAutoCommit true", "execute checkpoint sync"}) {
      database.run("delete from t");
      AtomicBoolean once = new AtomicBoolean(true);
      fails = call -> call.equals(step) && once.getAndSet(false);

      assertThat(node.refusal("t", "lock_wait=60", "id\n1\n").detail()).contains("may or may not");
      assertThat(database.count("t")).isOne();
    }
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultInPublishingANewTableIsNoRefusal(Throwable thrown) {
    fault = thrown;
    fails = call -> call.contains("delete from berth_hidden");

    assertThat(node.refusal("t", "", "id\n1\n").detail()).contains("may or may not");

    fails = call -> false;
    assertThat(node.load("t", "lock_wait=60", "id\n2\n").tableCreated()).isFalse();
    assertThat(database.count("t")).isEqualTo(2);
  }

  @Test
  void overturnThatIsCutShortChangesNothing() {
    Load load = committedUnderATakenName();
    fails = call -> call.contains("set status = 'failed'");

    node.engine.sweeper.sweep();

    assertThat(database.count("berth_content where load_id = '" + load.id() + "'")).isOne();
    assertThat(database.count("berth_hidden where decided")).isOne();
  }

  @Test
  void overturnedTableIsNotPublishedOnceItsNameIsFree() {
    Load load = committedUnderATakenName();
    fails = call -> call.startsWith("execute drop table");
    node.engine.sweeper.sweep();
    assertThat(node.status(load.id()).status()).isEqualTo(Status.FAILED);

    fails = call -> false;
    database.run("drop table t");
    node.engine.sweeper.sweep();

    assertThat(node.describe("t")).isEmpty();
    assertThat(database.count("berth_hidden")).isZero();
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

  private Object failing(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          if (arguments != null && fails.test(method.getName() + " " + arguments[0])) {
            throw fault;
          }
          try {
            Object result = method.invoke(target, arguments);
            Class<?> kind = method.getReturnType();
            return kind == Connection.class || kind == Statement.class
                ? failing(kind, result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }
}
