package dev.berth.database;

import dev.berth.node.Log;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** A read replica. It is asked only while it answers, so a hung one costs one bounded wait. */
public final class Replica {
  /** How often {@link #check} is to be called. */
  public static final Duration PERIOD = Duration.ofSeconds(2);

  private static final Log LOG = Log.of(Replica.class);

  private final Pool pool;
  private final AtomicBoolean up = new AtomicBoolean(true);

  Replica(Pool pool) {
    this.pool = pool;
  }

  /** Notices a failure before a reader does, and takes a replica back once it answers. */
  public void check() {
    if (ask(session -> session.exists("select 1")).isPresent() && up.compareAndSet(false, true)) {
      LOG.info("The replica answers again");
    }
  }

  public boolean isUp() {
    return up.get();
  }

  Pool pool() {
    return pool;
  }

  /** The query's result; empty where the primary must be asked instead. */
  <T> Optional<T> tryTo(Function<Session, T> query) {
    return isUp() ? ask(query) : Optional.empty();
  }

  private <T> Optional<T> ask(Function<Session, T> query) {
    try {
      return Optional.of(pool.get(query));
    } catch (DatabaseException e) {
      if (e.is(Code.DATABASE_UNAVAILABLE) && up.compareAndSet(true, false)) {
        LOG.warn("The replica is unavailable, so the primary serves reads: " + e.getMessage());
      }
      return Optional.empty();
    } catch (Refusal e) {
      // A replica lags, so a table that it lacks may well exist.
      return Optional.empty();
    }
  }
}
