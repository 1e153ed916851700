package dev.berth.node;

import static dev.berth.node.Permits.Answer.EXHAUSTED;
import static dev.berth.node.Permits.Answer.GRANTED;
import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.settings.Token;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PermitsTest {
  private static final FairShare SHARED = new FairShare(true, true);

  @Test
  void eachTokenLeavesRoomForTheNextAndTheLastPermitIsTheAdministrators() {
    Permits permits = new Permits(64, SHARED);

    assertThat(takeAll(permits, "a")).isEqualTo(48);
    assertThat(takeAll(permits, "b")).isEqualTo(12);
    assertThat(takeAll(permits, "c")).isEqualTo(3);
    assertThat(takeAll(permits, "d")).isZero();
    assertThat(takeAll(permits, Token.UNSCOPED)).isOne();
  }

  @Test
  void withoutOtherTokensOrWithOnePermitNothingIsHeldBack() {
    assertThat(takeAll(new Permits(8, FairShare.NONE), "a")).isEqualTo(8);
    assertThat(takeAll(new Permits(1, SHARED), "a")).isOne();
  }

  @Test
  void waiterThatIsOverItsShareHoldsUpNoOther() {
    Permits permits = new Permits(8, SHARED);
    takeAll(permits, "a");
    CompletableFuture<Permits.Answer> waiter =
        CompletableFuture.supplyAsync(() -> permits.take("a", Duration.ofMinutes(1)));
    until(() -> permits.waiting() == 1);

    assertThat(permits.take("b")).isEqualTo(GRANTED);
    permits.giveBack("b");
    permits.giveBack("a");

    assertThat(permits.take("a")).isEqualTo(EXHAUSTED);
    assertThat(waiter.join()).isEqualTo(GRANTED);
  }

  private static int takeAll(Permits permits, String token) {
    int taken = 0;
    while (permits.take(token) == GRANTED) {
      taken++;
    }
    return taken;
  }
}
