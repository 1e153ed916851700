package dev.berth.lease.redis;

import java.time.Duration;

/**
 * What Berth asks of Redis, each in one atomic step. {@code KEYS[1]} is a lease's {@link
 * LeaseValue}, and {@code KEYS[2]} names the node that has waited longest for it.
 */
enum LuaScript {
  /** Answers with the entry. */
  GET("return entry"),

  /**
   * Takes the name, or answers with the entry in the way: an empty one if the name is promised to
   * another node. Given a ticket, its owner, and the milliseconds waited if the owner will wait on.
   */
  TAKE(
      """
      local clock = redis.call('time')
      local since = clock[1] * 1000 + math.floor(clock[2] / 1000) - (ARGV[3] or 0)
      local place = redis.call('hmget', KEYS[2], 'owner', 'since')
      if place[1] and place[1] ~= ARGV[2] and tonumber(place[2]) < since then
        return entry or ''
      end
      if redis.call('set', KEYS[1], ARGV[1], 'NX', 'PX', life) then
        redis.call('del', KEYS[2])
      elseif ARGV[3] then
        redis.call('hset', KEYS[2], 'owner', ARGV[2], 'since', since)
        redis.call('pexpire', KEYS[2], life / 2)
      end
      return entry"""),

  /**
   * Extends the ticket's own entry, or takes the name again if Redis has lost it; never touches
   * another's. Given the ticket, the new entry, and the milliseconds left of the lease.
   */
  KEEP(
      """
      if ours or not entry then
        redis.call('set', KEYS[1], ARGV[2], 'PX', math.min(life, ARGV[3]))
      end"""),

  /** Removes the entry if it carries the given ticket. */
  DROP("if ours then redis.call('del', KEYS[1]) end"),

  /** Gives up the given owner's place. */
  WITHDRAW(
      "if redis.call('hget', KEYS[2], 'owner') == ARGV[1] then redis.call('del', KEYS[2]) end"),

  /** Writes, since a server that is full or read-only would still answer a ping. */
  PROBE("redis.call('set', KEYS[1], '', 'PX', life) return 'up'");

  /** How long an entry lasts unless it is kept, and so the longest that a stale one can mislead. */
  static final Duration ENTRY_LIFE = Duration.ofMillis(1500);

  /**
   * Clears what is stale: an entry whose {@link LivenessSubscription} has ended, and a key that
   * outlives its time because the clock stepped back or a snapshot came from a faster one.
   */
  private static final String PRELUDE =
      """
      local life = %s
      for _, key in ipairs(KEYS) do
        if redis.call('pttl', key) > life then redis.call('del', key) end
      end
      local entry = redis.call('get', KEYS[1])
      local line = entry and string.match(entry, '^%%S+@(%%S+)')
      if line and redis.pcall('pubsub', 'numsub', line)[2] == 0 then
        redis.call('del', KEYS[1])
        entry = false
      end
      local ours = entry and string.match(entry, '^%%S+') == ARGV[1]
      """
          .formatted(ENTRY_LIFE.toMillis());

  private final String body;

  LuaScript(String body) {
    this.body = body;
  }

  String text() {
    return PRELUDE + body;
  }
}
