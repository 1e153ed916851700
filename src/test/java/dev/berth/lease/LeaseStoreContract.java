package dev.berth.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.berth.database.DatabaseException;
import dev.berth.node.Deadline;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What every {@link LeaseStore} promises, between two nodes on one database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class LeaseStoreContract {
  protected static final Duration LONG = Duration.ofMinutes(5);
  protected static final Duration SHORT = Duration.ofMillis(200);
  protected static final Duration PATIENCE = Duration.ofSeconds(30);

  protected TestDatabase database;
  protected InProcessNode first;
  protected LeaseStore a;
  protected LeaseStore b;
  protected String name;
  private final List<AutoCloseable> opened = new ArrayList<>();

  protected abstract TestDatabase newDatabase();

  protected LeaseStore storeOf(InProcessNode node) {
    return new DatabaseLeaseStore(node.engine.database, node.engine.node);
  }

  @BeforeAll
  void startNodes() {
    database = newDatabase();
    first = closeLater(new InProcessNode(database));
    a = closeLater(storeOf(first));
    b = closeLater(storeOf(closeLater(new InProcessNode(database))));
  }

  @BeforeEach
  void nameLease() {
    name = "s.é " + UUID.randomUUID();
  }

  @AfterAll
  void stopNodes() throws Exception {
    for (int i = opened.size() - 1; i >= 0; i--) {
      opened.get(i).close();
    }
  }

  @Test
  void refusalNamesTheHolder() {
    Grant grant = granted(a, name, LONG);

    assertThat(((LeaseStore.Refused) b.acquire(name, LONG, null)).holder().grant())
        .isEqualTo(grant);
    assertThat(a.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Refused.class);
    assertThat(b.holder(name).orElseThrow().grant()).isEqualTo(grant);
    assertThat(b.live()).extracting(Holder::grant).contains(grant);
  }

  @Test
  void releasedLeaseIsFreeAtOnceAndItsTokenGrows() {
    Grant grant = granted(a, name, LONG);

    assertThat(a.release(grant)).isTrue();

    assertThat(b.holder(name)).isEmpty();
    assertThat(granted(b, name, LONG).token()).isGreaterThan(grant.token());
  }

  @Test
  void nodeThatReleasedALeaseFindsItTakenAndThenGetsALaterToken() {
    a.release(granted(a, name, LONG));
    a.release(granted(a, name, LONG));
    Grant others = granted(b, name, LONG);
    assertThat(a.acquire(name, LONG, null)).isInstanceOf(LeaseStore.Refused.class);
    b.release(others);

    assertThat(List.of(others.token(), granted(a, name, LONG).token())).containsExactly(3L, 4L);
  }

  @Test
  void oneOfManyContendersWins() {
    List<CompletableFuture<LeaseStore.Acquisition>> answers =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> (i % 2 == 0 ? a : b).acquire(name, LONG, null), first.engine.workers))
            .toList();

    assertThat(answers.stream().map(CompletableFuture::join))
        .filteredOn(LeaseStore.Granted.class::isInstance)
        .hasSize(1);
  }

  @Test
  void renewalExtendsOnlyWhatIsStillLive() {
    Grant live = granted(a, name, Duration.ofMinutes(1));
    Grant expired = granted(a, name + "2", SHORT);
    Holder before = b.holder(name).orElseThrow();
    await().atMost(PATIENCE).until(() -> b.holder(expired.name()).isEmpty());

    assertThat(a.renew(List.of(live, expired), LONG).lost()).containsExactly(expired);

    assertThat(b.holder(name).orElseThrow().expiresAt())
        .isAfter(before.expiresAt().plusSeconds(60));
    assertThat(b.holder(expired.name())).isEmpty();
  }

  @Test
  void staleHolderCannotRenewOrRelease() {
    Grant stale = granted(a, name, SHORT);
    Grant successor = eventuallyGranted(b);

    assertThat(a.renew(List.of(stale), LONG).lost()).containsExactly(stale);
    assertThat(a.release(stale)).isFalse();
    assertThat(a.holder(name).orElseThrow().grant()).isEqualTo(successor);
  }

  @Test
  void earlierGrantCannotTouchItsOwnersNextOne() {
    Grant earlier = granted(a, name, LONG);
    a.release(earlier);
    Grant next = granted(a, name, LONG);

    assertThat(a.renew(List.of(earlier), LONG).lost()).containsExactly(earlier);
    assertThat(a.release(earlier)).isFalse();
    assertThat(b.holder(name).orElseThrow().grant()).isEqualTo(next);
  }

  @Test
  void holderStalledBeforeItsFenceCannotCommit() {
    stallAndLose(false);
  }

  @Test
  void holderStalledJustBeforeItsCommitCannotCommit() {
    stallAndLose(true);
  }

  @Test
  void renewalSkipsACommittingLoadWithoutLosingIt() {
    Grant grant = granted(a, name, LONG);
    try (FencedTransaction transaction = transaction(grant)) {
      transaction.begin();
      transaction.fence();

      Grant other = granted(a, name + "_other", LONG);

      assertThat(a.renew(List.of(grant, other), LONG.multipliedBy(2)))
          .isEqualTo(new LeaseStore.Renewal(Set.of(), Set.of(grant)));
      a.release(other);
      assertThat(b.acquire(name, LONG, Duration.ZERO)).isInstanceOf(LeaseStore.Refused.class);

      b.withdraw(name);

      transaction.commit();
    }
  }

  @Test
  void deadNodeLosesItsLeaseWithoutWaitingItOut() {
    try (InProcessNode doomed = new InProcessNode(database);
        LeaseStore store = storeOf(doomed)) {
      granted(store, name, LONG);
    }

    assertThat(eventuallyGranted(b).token()).isEqualTo(2);
  }

  @Test
  void nodeThatWaitedGoesBeforeOneThatJustReleased() {
    Grant grant = granted(a, name, LONG);
    // A place lapses after a second, so a slow machine may need another go.
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              Grant held = a.holder(name).map(Holder::grant).orElseGet(() -> eventuallyGranted(a));
              assertThat(b.acquire(name, LONG, Duration.ofSeconds(1)))
                  .isInstanceOf(LeaseStore.Refused.class);
              a.release(held);
              assertThat(a.acquire(name, LONG, Duration.ZERO))
                  .isInstanceOf(LeaseStore.Refused.class);
            });

    assertThat(granted(b, name, LONG).token()).isGreaterThan(grant.token());
  }

  /** Last, since a store may go on tending them. */
  @Test
  @Order(Integer.MAX_VALUE)
  void thousandLeasesRenewTogether() {
    List<Grant> grants =
        IntStream.range(0, 1000).mapToObj(i -> granted(a, name + i, LONG)).toList();

    assertThat(a.renew(grants, Duration.ofHours(9)).lost()).isEmpty();

    String furthest = "(select max(expires_at) - 60000 from berth_lease)";
    assertThat(database.count("berth_lease where expires_at > " + furthest)).isEqualTo(1000);
  }

  protected static Grant granted(LeaseStore store, String name, Duration duration) {
    return ((LeaseStore.Granted) store.acquire(name, duration, null)).grant();
  }

  protected Grant eventuallyGranted(LeaseStore store) {
    LeaseStore.Acquisition answer =
        await()
            .atMost(PATIENCE)
            .until(() -> store.acquire(name, LONG, null), LeaseStore.Granted.class::isInstance);
    return ((LeaseStore.Granted) answer).grant();
  }

  protected <T extends AutoCloseable> T closeLater(T resource) {
    opened.add(resource);
    return resource;
  }

  private void stallAndLose(boolean pastFence) {
    String table = "stalled_" + pastFence;
    database.run("create table " + table + " (id bigint primary key)");
    Grant grant = granted(a, name, LONG);
    try (FencedTransaction transaction = transaction(grant)) {
      transaction.begin();
      transaction.session().update("insert into " + table + " values (1)");
      a.renew(List.of(grant), Duration.ofSeconds(3));
      if (pastFence) {
        transaction.fence();
      }

      eventuallyGranted(b);

      // This would wait for ever on a transaction that was still open.
      database.run("insert into " + table + " values (1)", "delete from " + table);
      assertThatThrownBy(
              () -> {
                if (!pastFence) {
                  transaction.fence();
                }
                transaction.commit();
              })
          .isInstanceOf(DatabaseException.class);
    }
    assertThat(database.count(table)).isZero();
    assertThat(a.renew(List.of(grant), LONG).lost()).containsExactly(grant);
    assertThat(a.release(grant)).isFalse();
  }

  FencedTransaction transaction(Grant grant) {
    HeldLease lease = new HeldLease(grant, new HeldLease.Term(LONG, Deadline.after(LONG)));
    return first.engine.transactions.open(List.of(lease), null);
  }
}
