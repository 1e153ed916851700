package dev.berth.load;

import static dev.berth.testing.InProcessNode.problemOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.testing.Csv;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Loads that wait for their table, in a request or in the background. */
interface QueueContract extends LoadFixture {
  @Test
  default void queuedAppendsKeepTheirOwnAnswersAndABadOneFailsAlone() throws SQLException {
    List<String> files =
        List.of("id\n2\n", "id\nx\n", "id\n3\n", "id\n3\n", "id\n4\n5\n", "id\n6\n");
    List<CompletableFuture<Load>> queued;
    try (Connection blocker = holdTheTable()) {
      queued =
          IntStream.range(0, files.size())
              .mapToObj(
                  i -> {
                    CompletableFuture<Load> load =
                        node().loadMeanwhile(t(), "lock_wait=60", files.get(i), "k" + i);
                    awaitUnfinished(i + 2);
                    return load;
                  })
              .toList();
      assertThat(node().refusal(t(), "", "id\n9\n").code()).isEqualTo("RESOURCE_LOCKED");
      assertThat(problemOf(() -> node().accept(t(), "", "id\n9\n", "k0")).code())
          .isEqualTo("RESOURCE_LOCKED");
      blocker.rollback();
    }

    assertThat(problemOf(queued.get(1)::join).code()).isEqualTo("INVALID_VALUE");
    assertThat(problemOf(queued.get(3)::join).code()).isEqualTo("CONSTRAINT_VIOLATION");
    assertThat(Stream.of(0, 2, 4, 5).map(i -> queued.get(i).join().rowsLoaded()))
        .containsExactly(1L, 1L, 2L, 1L);
    assertThat(node().load(t(), "", files.get(5).getBytes(UTF_8), "k5").replayed()).isTrue();
    assertThat(database().column("select id from " + t() + " order by id"))
        .containsExactly("0", "1", "2", "3", "4", "5", "6");
  }

  @Test
  default void repeatsInAStreamOfSmallAppendsLoadNothing() {
    database().run("create table " + t() + " (n bigint)");
    List<CompletableFuture<Void>> clients =
        IntStream.range(0, 6)
            .mapToObj(
                c ->
                    CompletableFuture.runAsync(
                        () -> appendEachTwice(c * 100), node().engine.workers))
            .toList();
    clients.forEach(CompletableFuture::join);

    assertThat(database().rows("select count(*), count(distinct n) from " + t()))
        .containsExactly(List.of("120", "120"));
  }

  @Test
  default void repeatWhoseWaitEndsWithoutTheTableIsStillReplayed() {
    byte[] file = "id\n7\n".getBytes(UTF_8);
    Load first = node().load(t(), "", file, "k");
    String record = " where id = '" + first.id() + "'";
    String hash = database().value("select key_hash from berth_load" + record);
    // The key is out of sight until the body is read, as it is for a repeat that joins a group.
    database().run("update berth_load set key_hash = null" + record);
    InputStream body =
        new ByteArrayInputStream(file) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            database().run("update berth_load set key_hash = '" + hash + "'" + record);
            return super.read(into, offset, length);
          }
        };
    Leases leases = node().engine.leases;
    HeldLease busy =
        leases.acquire(node().engine.tables.named(t()).leaseName(), null).orElseThrow();

    try {
      assertThat(node().load(t(), "lock_wait=1", body, file.length, "k").id())
          .isEqualTo(first.id());
    } finally {
      leases.release(busy);
    }
    assertThat(database().count("berth_load where table_name = '" + t() + "'")).isOne();
  }

  @Test
  default void cancelledLoadCommitsNothingAndFreesItsKey() throws SQLException {
    Load queued;
    try (Connection blocker = holdTheTable()) {
      queued = node().accept(t(), "", "id\n2\n", "k");
      assertThat(problemOf(() -> node().load(t(), "", "id\n2\n".getBytes(UTF_8), "k")).code())
          .isEqualTo("RESOURCE_LOCKED");
      database()
          .column("select id from berth_load where finished_at is null")
          .forEach(node().engine.running::cancel);
      blocker.rollback();
    }

    assertThat(node().load(t(), "lock_wait=60", "id\n3\n".getBytes(UTF_8), "k").replayed())
        .isFalse();
    assertThat(node().status(queued.id()).status()).isEqualTo(Status.CANCELLED);
    assertThat(database().column("select id from " + t())).containsExactly("3");
  }

  @Test
  default void backgroundLoadsRunInOrderAndABadOneHoldsUpNoOther() {
    Load large = node().accept(t(), "", Csv.rows(1, 50_000), null);
    Load bad = node().accept(t(), "", "id,note\nx,y\n", null);
    node().accept(t(), "mode=replace", Csv.rows(7, 1), null);
    Load last = node().accept(t(), "", Csv.rows(8, 1), "k");

    await().atMost(PATIENCE).until(() -> node().status(last.id()).status() == Status.SUCCEEDED);

    assertThat(node().status(large.id()).rowsLoaded()).isEqualTo(50_000);
    assertThat(node().status(bad.id()).error().code()).isEqualTo("INVALID_VALUE");
    assertThat(node().status(bad.id()).attempts()).isOne();
    assertThat(database().column("select id from " + t() + " order by id"))
        .containsExactly("7", "8");
    assertThat(node().accept(t(), "", Csv.rows(8, 1), "k").id()).isEqualTo(last.id());
    node().engine.sweeper.sweep();
    assertThat(database().count("berth_blob where kind = 'body'")).isZero();
  }

  private void appendEachTwice(int from) {
    for (int n = from; n < from + 20; n++) {
      byte[] file = ("n\n" + n + "\n").getBytes(UTF_8);
      String key = "k" + n;
      Load first = node().load(t(), "lock_wait=60", file, key);
      Load again = node().load(t(), "lock_wait=60", file, key);
      assertThat(List.of(first.replayed(), again.replayed(), again.id()))
          .containsExactly(false, true, first.id());
      assertThat(
              problemOf(() -> node().load(t(), "lock_wait=60", "n\n0\n0\n".getBytes(UTF_8), key))
                  .code())
          .isEqualTo("CONFLICT");
    }
  }

  /** Creates the table, and starts a load of ids 0 and 1 that waits until the result rolls back. */
  private Connection holdTheTable() {
    database().run("create table " + t() + " (id bigint primary key)");
    Connection blocker = database().hold("insert into " + t() + " values (1)");
    CompletableFuture<Load> unused = node().loadMeanwhile(t(), "", "id\n0\n1\n", null);
    awaitUnfinished(1);
    await()
        .atMost(PATIENCE)
        .until(() -> database().count("berth_load where status = 'running'") == 1);
    return blocker;
  }

  private void awaitUnfinished(int loads) {
    await()
        .atMost(PATIENCE)
        .until(() -> database().count("berth_load where finished_at is null") == loads);
  }
}
