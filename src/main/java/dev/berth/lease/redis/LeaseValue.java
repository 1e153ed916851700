package dev.berth.lease.redis;

import dev.berth.lease.Grant;
import dev.berth.lease.Holder;
import dev.berth.lease.LeaseStore.Busy;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text under a lease's name in Redis. It starts with a ticket, which is unique to one attempt
 * to acquire and stands alone until the database has granted the lease.
 */
final class LeaseValue {
  private static final Pattern GRANTED =
      Pattern.compile("\\S+ (\\S+) ([0-9]{1,18}) ([0-9]{1,18}) ([0-9]{1,18})");

  private LeaseValue() {}

  static String write(String ticket, Busy busy) {
    Holder holder = busy.holder();
    return "%s %s %s %s %s"
        .formatted(
            ticket,
            holder.grant().owner(),
            holder.grant().token(),
            holder.expiresAt().toEpochMilli(),
            busy.remaining().toMillis());
  }

  /** Empty for a ticket alone. */
  static Optional<Busy> read(String name, String text) {
    Matcher fields = GRANTED.matcher(text);
    if (!fields.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new Busy(
            new Holder(
                new Grant(name, fields.group(1), Long.parseLong(fields.group(2))),
                Instant.ofEpochMilli(Long.parseLong(fields.group(3)))),
            Duration.ofMillis(Long.parseLong(fields.group(4)))));
  }
}
