package dev.berth.task;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.load.BackgroundAttempts;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunTaskTest {
  private final TestDatabase database = Postgres.shared().newDatabase();
  private final InProcessNode node =
      new InProcessNode(database, Map.of("BERTH_TASK_ATTEMPTS", "2"));

  @BeforeEach
  void makeATableThatFailsAsOftenAsItIsTold() {
    database.run(
        "create table t (id bigint)",
        "create sequence tries",
        """
        create function flaky() returns trigger language plpgsql as $$ begin
          if nextval('tries') <= new.id then raise sqlstate '40001'; end if;
          return new;
        end $$""",
        "create trigger flaky before insert on t for each row execute function flaky()");
    node.every(Duration.ofMillis(100), node.engine.claimScan::scan);
  }

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void passingFaultIsRetriedAndLaterLoadsKeepTheirPlace() {
    Load flaky = node.accept("t", "", "id\n1\n", null);
    Load next = node.accept("t", "mode=replace", "id\n0\n", null);

    until(() -> node.status(next.id()).status() == Status.SUCCEEDED);

    assertThat(node.status(flaky.id()).attempts()).isEqualTo(2);
    assertThat(node.status(flaky.id()).error()).isNull();
    assertThat(database.column("select id from t")).containsExactly("0");
  }

  @Test
  void faultThatDoesNotPassFailsTheLoadAtTheCapAndFreesItsKey() {
    Load doomed = node.accept("t", "", "id\n99\n", "k");

    until(() -> node.status(doomed.id()).status() == Status.FAILED);

    assertThat(node.status(doomed.id()).attempts()).isEqualTo(2);
    assertThat(node.accept("t", "", "id\n0\n", "k").replayed()).isFalse();
  }

  @Test
  void backoffDoublesUpToAMinute() {
    assertThat(
            Stream.of(1, 2, 3, 7, 1000)
                .map(attempt -> BackgroundAttempts.backoff(attempt).toSeconds()))
        .containsExactly(1L, 2L, 4L, 60L, 60L);
  }
}
