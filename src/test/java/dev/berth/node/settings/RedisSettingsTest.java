package dev.berth.node.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisSettingsTest {
  @Test
  void readsEveryPartOfAUrlAndShowsNoSecret() {
    RedisSettings settings =
        read("redis://My_Cache, rediss://me:hunter2%2C+@:@[::1]:7000/2,redis://hunter2@b/");

    assertThat(settings.members())
        .containsExactly(
            new RedisAddress(false, Optional.empty(), Optional.empty(), "my_cache", 6379, 0),
            new RedisAddress(true, Optional.of("me"), Optional.of("hunter2,+@:"), "[::1]", 7000, 2),
            new RedisAddress(false, Optional.empty(), Optional.of("hunter2"), "b", 6379, 0));
    assertThat(settings.toString()).contains("[::1]:7000/2").doesNotContain("hunter2");
    assertThat(settings.connections()).isEqualTo(3 * (RedisSettings.POOL + 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2@a:6379",
        "http://:hunter2@a",
        "redis://:hunter2@",
        "redis://:hunter2@a:0",
        "redis://:hunter2@a:65536",
        "redis://:hunter2@a/x",
        "redis://:hunter2@a?ssl=true",
        "redis://:hunter2%@a",
        "redis://hunter2,hunter2@a",
        "redis://:hunter2@a redis://:hunter2@b",
        "redis://:hunter2@a,rediss://A:6379/0"
      })
  void badUrlIsRefusedByNameWithoutItsPassword(String urls) {
    assertThatThrownBy(() -> read(urls))
        .isInstanceOf(BadSetting.class)
        .hasMessageStartingWith("berth.lease.redis (BERTH_LEASE_REDIS) ")
        .hasMessageNotContaining("hunter2");
  }

  /** To Jedis, zero would mean no limit. */
  @ParameterizedTest
  @ValueSource(strings = {"0s", "31s", "500"})
  void timeoutIsBounded(String timeout) {
    SettingsReader source = SettingsReader.of(Map.of("BERTH_LEASE_REDIS_TIMEOUT", timeout));

    assertThatThrownBy(() -> RedisSettings.read(source))
        .hasMessageStartingWith("berth.lease.redis.timeout ");
  }

  private static RedisSettings read(String urls) {
    return RedisSettings.read(SettingsReader.of(Map.of("BERTH_LEASE_REDIS", urls)));
  }
}
