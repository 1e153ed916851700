package dev.berth.input.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SharedMemoryTest {
  private static final long MIB = 1 << 20;

  private final SharedMemory heap = new SharedMemory(10 * MIB, 30 * MIB, Duration.ZERO);

  @Test
  void oneLargeClaimAtATimeLeavesRoomForModestOnes() {
    try (SharedMemory.Claim large = heap.claim();
        SharedMemory.Claim other = heap.claim()) {
      large.cover(30 * MIB);
      other.cover(10 * MIB);

      assertThatThrownBy(() -> other.cover(20 * MIB))
          .isInstanceOfSatisfying(
              Refusal.class, e -> assertThat(e.code()).isEqualTo(Code.OVERLOADED));
    }
  }

  @Test
  void cachesLeaveHalfOfThePool() {
    try (SharedMemory.Claim first = heap.claim();
        SharedMemory.Claim second = heap.claim()) {
      assertThat(first.takeSpare(5 * MIB)).isTrue();
      assertThat(second.takeSpare(5 * MIB)).isFalse();
      assertThat(second.takeSpare(2 * MIB)).isTrue();
    }
  }

  @Test
  void closedClaimsGiveEverythingBack() {
    for (int round = 0; round < 3; round++) {
      try (SharedMemory.Claim large = heap.claim();
          SharedMemory.Claim modest = heap.claim()) {
        large.cover(8 * MIB);
        large.cover(30 * MIB);

        assertThatCode(() -> modest.cover(10 * MIB)).doesNotThrowAnyException();
      }
    }
  }
}
