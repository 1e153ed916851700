package dev.berth.lease;

import static java.util.Comparator.comparing;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.database.Watchdog;
import dev.berth.node.Permits;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Shares out the connections of the loads pool, each as a {@link FencedTransaction}. A token gets
 * its fair share, and loads that wait for other clients' locks keep at most half while others need
 * one.
 */
public final class Transactions {
  /** How often {@link #makeRoom} is to be called. */
  public static final Duration PERIOD = Duration.ofMillis(250);

  /** The cause of the refusal with which a load is made to give its connection up. */
  private static final class Displaced extends Exception {
    Displaced() {
      super(null, null, false, false);
    }
  }

  private record Lent(FencedTransaction transaction, @Nullable String token) {}

  final Database database;
  final Watchdog watchdog;
  final Executor executor;
  private final Permits permits;
  private final Duration waitTimeout;

  /** Oldest first, without spare connections. */
  private final Queue<Lent> lent = new ConcurrentLinkedDeque<>();

  /** There are as many {@code permits} as the pool has connections. */
  public Transactions(
      Database database,
      Watchdog watchdog,
      Permits permits,
      Duration waitTimeout,
      Executor executor) {
    this.database = database;
    this.watchdog = watchdog;
    this.permits = permits;
    this.waitTimeout = waitTimeout;
    this.executor = executor;
  }

  /** Whether a load failed only because it had to make room, and so may simply start again. */
  public static boolean isDisplacement(RuntimeException failure) {
    return failure instanceof Refusal && failure.getCause() instanceof Displaced;
  }

  /** Waits for a connection, for a token or for the node itself. The leases are in name order. */
  public FencedTransaction open(List<HeldLease> leases, @Nullable String token) {
    if (permits.take(token, waitTimeout) != Permits.Answer.GRANTED) {
      throw new Refusal(
              Code.OVERLOADED,
              "Other loads kept this node's %s connections, or this token's share of them, for all of db.wait.timeout. Nothing was loaded. Try again."
                  .formatted(permits.limit()))
          .retryAfter(Duration.ofSeconds(2));
    }
    FencedTransaction transaction = connect(leases, token, null);
    lent.add(new Lent(transaction, token));
    leases.forEach(lease -> lease.whenEnded(transaction::abort));
    return transaction;
  }

  /** Ends the transactions of some loads that wait for locks, if other loads wait for the pool. */
  public void makeRoom() {
    if (permits.waiting() > 0 && lent.stream().anyMatch(each -> each.transaction().isSlow())) {
      database.control().run(this::makeRoom);
    }
  }

  /** A second connection for a transaction, while half of the pool is free. */
  Optional<FencedTransaction> spare(
      List<HeldLease> leases, @Nullable String token, FencedTransaction main) {
    return permits.taken() < permits.limit() / 2 && permits.take(token) == Permits.Answer.GRANTED
        ? Optional.of(connect(leases, token, main))
        : Optional.empty();
  }

  void closed(FencedTransaction transaction, @Nullable String token) {
    lent.remove(new Lent(transaction, token));
    permits.giveBack(token);
  }

  private FencedTransaction connect(
      List<HeldLease> leases, @Nullable String token, @Nullable FencedTransaction main) {
    try {
      return new FencedTransaction(this, leases, token, main);
    } catch (RuntimeException | Error e) {
      permits.giveBack(token);
      throw e;
    }
  }

  /**
   * Displaces first the token with most waiting loads, and its newest load, which loses least work.
   */
  private void makeRoom(Session probe) {
    List<Lent> blocked =
        lent.stream().filter(each -> each.transaction().waitsForLock(probe)).toList();
    int surplus = Math.min(permits.waiting(), blocked.size() - permits.limit() / 2);
    Comparator<Lent> byToken =
        comparing(
            each -> blocked.stream().filter(o -> Objects.equals(o.token(), each.token())).count());
    blocked.stream()
        .sorted(byToken.thenComparing(blocked::indexOf).reversed())
        .limit(Math.max(0, surplus))
        .forEach(each -> each.transaction().terminate(probe, displaced()));
  }

  private static Refusal displaced() {
    return new Refusal(
            Code.RESOURCE_LOCKED,
            "Another client of the database holds a lock that this load needs. Nothing was loaded. Try again.",
            new Displaced())
        .retryAfter(Duration.ofSeconds(10));
  }
}
