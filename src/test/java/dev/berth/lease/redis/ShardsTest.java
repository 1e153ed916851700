package dev.berth.lease.redis;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.settings.Settings;
import dev.berth.node.settings.SettingsReader;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Routing alone: nothing here connects. */
class ShardsTest {
  private static final int NAMES = 3000;

  static Shards shardsOf(String... urls) {
    Map<String, String> given =
        Map.of("BERTH_LEASE_REDIS", String.join(",", urls), "BERTH_LEASE_REDIS_TIMEOUT", "20s");
    return new Shards(Settings.read(SettingsReader.of(given)).lease().redis());
  }

  @Test
  void namesSpreadEvenly() {
    assertThat(routes(1, 2, 3).stream().collect(groupingBy(identity(), counting())).values())
        .hasSize(3)
        .allSatisfy(share -> assertThat(share).isBetween(900L, 1100L));
  }

  @Test
  void orderOfTheListChangesNothing() {
    assertThat(routes(3, 1, 2)).isEqualTo(routes(1, 2, 3));
  }

  @Test
  void onlyARemovedMembersNamesMove() {
    List<Integer> before = routes(1, 2, 3);
    List<Integer> after = routes(1, 3);

    assertThat(IntStream.range(0, NAMES).filter(i -> !before.get(i).equals(after.get(i))))
        .isNotEmpty()
        .allMatch(i -> before.get(i) == 2);
  }

  /** Nodes of two versions share their members during an upgrade. */
  @Test
  void routesAreTheSameInEveryVersion() {
    assertThat(routes(1, 2, 3)).startsWith(2, 2, 2, 3, 2, 3, 2, 2, 1, 2);
  }

  /** The port of each name's member. */
  private static List<Integer> routes(Integer... ports) {
    try (Shards shards =
        shardsOf(
            Stream.of(ports).map(port -> "redis://127.0.0.1:" + port).toArray(String[]::new))) {
      return IntStream.range(0, NAMES)
          .mapToObj(i -> shards.memberFor("public.t" + i).name())
          .map(member -> Integer.valueOf(member.substring(member.indexOf(':') + 1)))
          .toList();
    }
  }
}
