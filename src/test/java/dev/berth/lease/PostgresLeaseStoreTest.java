package dev.berth.lease;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.database.DatabaseException;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresLeaseStoreTest extends LeaseStoreContract {
  @Override
  protected TestDatabase newDatabase() {
    return Postgres.shared().newDatabase();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void connectionThatIsGivenUpTakesTheOtherUnderItsLeaseWithIt(boolean mainIsSilent) {
    RuntimeException silence = DatabaseException.unavailable("it is silent", null);
    try (FencedTransaction main = transaction(granted(a, name, LONG));
        FencedTransaction spare = main.spareConnection().orElseThrow()) {
      (mainIsSilent ? main : spare).session().abort(silence, Runnable::run);

      spare.shareAbort();

      assertThatThrownBy(main::begin).isSameAs(silence);
      assertThatThrownBy(spare::begin).isSameAs(silence);
    }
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
