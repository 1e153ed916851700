package dev.berth.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.node.settings.BadSetting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorBudgetTest {
  @ParameterizedTest
  @CsvSource({
    // limit, other needs, wanted loads and watchers; reserved, granted loads and watchers
    "8192, 100, 256, 0, 2048, 256, 5632",
    "800, 100, 256, 0, 256, 256, 32",
    "1024, 400, 256, 50, 400, 256, 50",
    "600, 100, 256, 10, 256, 172, 0",
    "1025, 100, 0, 0, 256, 384, 1",
    "1024, 100, 4, -1, 256, 4, 760"
  })
  void loadsClaimBeforeWatchers(
      int limit, int other, int loads, int watchers, int reserved, int gotLoads, int gotWatchers) {
    DescriptorBudget budget = DescriptorBudget.of(limit, other, loads, watchers);

    assertThat(budget.reserved()).isEqualTo(reserved);
    assertThat(budget.loads().granted()).isEqualTo(gotLoads);
    assertThat(budget.loads().clamped()).isEqualTo(gotLoads < loads);
    assertThat(budget.watchers().granted()).isEqualTo(gotWatchers);
    assertThat(budget.watchers().clamped()).isEqualTo(gotWatchers < watchers);
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, 0, Long.MAX_VALUE})
  void unlimitedOrUnreadableLimitClampsNothing(long limit) {
    DescriptorBudget budget = DescriptorBudget.of(limit, 400, 1_000_000, 5);

    assertThat(budget.limit()).isNull();
    assertThat(budget.claims())
        .extracting(DescriptorBudget.Share::granted)
        .containsExactly(1_000_000, 5);
  }

  @Test
  void limitTooLowForOneLoadIsRefused() {
    assertThatThrownBy(() -> DescriptorBudget.of(257, 100, 256, 0))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining("257");
  }
}
