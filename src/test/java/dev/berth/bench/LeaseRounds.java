package dev.berth.bench;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.testing.InProcessNode;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Berth's leases against ShedLock's locks, both in this JVM and on one PostgreSQL database. */
final class LeaseRounds {
  private static final Duration TERM = Duration.ofMinutes(5);

  private final TestDatabase database;
  private final InProcessNode node;
  private final Leases leases;
  private final LockProvider shedLock;

  LeaseRounds(Rig rig) {
    database = rig.postgresServer().newDatabase();
    node = new InProcessNode(database);
    rig.onClose(node::close);
    leases = node.engine.leases;
    database.run(
        """
        create table shedlock (name varchar(64) primary key, lock_until timestamp not null,
          locked_at timestamp not null, locked_by varchar(255) not null)""");
    // The best that a pool can do. Berth checks a connection before each use, as in Liberty.
    var source = new SingleConnectionDataSource(database.connect(), true);
    rig.onClose(source::destroy);
    shedLock =
        new JdbcTemplateLockProvider(
            JdbcTemplateLockProvider.Configuration.builder()
                .withJdbcTemplate(new JdbcTemplate(source))
                .usingDbTime()
                .build());
  }

  /** A refused acquisition throws, so every round of both sides was granted. */
  Contest acquireAndRelease(int rounds) {
    return new Contest(
        rounds,
        repeated(rounds, () -> leases.release(acquire("table"))),
        repeated(rounds, () -> lock("table").unlock()),
        () -> requireHeld(0));
  }

  Contest renew(int count) {
    List<SimpleLock> locks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      acquire("table" + i);
      locks.add(lock("table" + i));
    }
    return new Contest(
        count,
        // A changed duration makes every lease due.
        Side.warmed(
            () -> node.leaseDuration.updateAndGet(d -> d.plusSeconds(1)), leases::heartbeat),
        Side.warmed(
            () -> {}, () -> locks.replaceAll(l -> l.extend(TERM, Duration.ZERO).orElseThrow())),
        () -> {
          requireHeld(count);
          // PostgreSQL marks a row with the transaction and the statement that last wrote it.
          long statements =
              database.count("(select distinct xmin::text, cmin::text from berth_lease) s");
          if (statements != 1) {
            throw new AssertionError(
                "The leases were last written by " + statements + " statements.");
          }
        });
  }

  private Side repeated(int rounds, Runnable round) {
    return new Side(
        () -> database.run("vacuum berth_lease, shedlock", "checkpoint"),
        () -> IntStream.range(0, rounds).forEach(i -> round.run()),
        Side.MANY_WARM_UPS);
  }

  private HeldLease acquire(String name) {
    return leases.acquire(name, null).orElseThrow();
  }

  private SimpleLock lock(String name) {
    return shedLock
        .lock(new LockConfiguration(Instant.now(), name, TERM, Duration.ZERO))
        .orElseThrow();
  }

  private void requireHeld(int count) {
    int berth = leases.live().size();
    long peer = database.count("shedlock where lock_until > timezone('utc', now())");
    if (berth != count || peer != count) {
      throw new AssertionError(
          "Both sides should hold %s leases, but Berth has %s and ShedLock %s."
              .formatted(count, berth, peer));
    }
  }
}
