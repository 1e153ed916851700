package dev.berth.lease;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class PostgresLeaseStoreTest extends LeaseStoreContract {
  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }

  @Test
  void nodeThatKeepsAPlaceHearsOfTheRelease() {
    Set<String> heard = ConcurrentHashMap.newKeySet();
    Grant grant = granted(a, name, LONG);
    until(() -> b.listen(heard::add));
    b.acquire(name, LONG, Duration.ZERO);

    a.release(grant);

    until(() -> heard.contains(name));
    assertThat(granted(b, name, LONG).token()).isEqualTo(grant.token() + 1);
  }
}
