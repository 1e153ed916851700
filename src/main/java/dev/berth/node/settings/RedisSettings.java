package dev.berth.node.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The Redis servers in front of the leases.
 *
 * @param members empty where there is no Redis
 * @param timeout the bound on each of connecting, waiting for a connection, and reading
 */
public record RedisSettings(List<RedisAddress> members, Duration timeout) {
  /** The most connections to one member, besides the one that shows that this node lives. */
  public static final int POOL = 8;

  private static final String URLS = "lease.redis";
  private static final String TIMEOUT = "lease.redis.timeout";
  private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(30);

  static RedisSettings read(SettingsReader source) {
    Duration timeout = source.duration(TIMEOUT, Duration.ZERO);
    if (timeout.isZero() || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      throw source.invalid(TIMEOUT, "from 1ms to " + LONGEST_TIMEOUT.toSeconds() + "s");
    }
    return new RedisSettings(members(source.list(URLS)), timeout);
  }

  public int connections() {
    return members.size() * (POOL + 1);
  }

  private static List<RedisAddress> members(List<String> urls) {
    List<RedisAddress> members = new ArrayList<>();
    for (String url : urls) {
      RedisAddress member = RedisAddress.parse(url).orElseThrow(() -> badUrl(members.size() + 1));
      if (members.stream().map(RedisAddress::toString).anyMatch(member.toString()::equals)) {
        throw BadSetting.of(URLS, "names " + member + " twice. List each server once.");
      }
      members.add(member);
    }
    return List.copyOf(members);
  }

  // A URL may hold a password, so no message repeats it.
  private static BadSetting badUrl(int position) {
    return BadSetting.of(
        URLS,
        "has a bad URL in position "
            + position
            + ". Write redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS, with commas"
            + " between URLs. In a password, write a comma as %2C, a space as %20 and % as %25.");
  }
}
