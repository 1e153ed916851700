package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Pool;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Takes in a load's request and body, and answers a repeated one from its record. */
public final class Intake {
  /** What an intake works with. */
  public record Parts(
      Tables tables,
      Keys keys,
      RunningJobs running,
      Contention contention,
      Loader loader,
      Endings endings) {}

  /** Below this, asking whether the table is busy costs more than the upload that it might save. */
  private static final long LARGE_BYTES = 1024 * 1024;

  private final Database database;
  private final Parts parts;
  private final Executor executor;
  private final long mostBytes;
  private final Set<String> keysInFlight = ConcurrentHashMap.newKeySet();

  public Intake(Database database, Parts parts, Executor executor, long mostBytes) {
    this.database = database;
    this.parts = parts;
    this.executor = executor;
    this.mostBytes = mostBytes;
  }

  /** Loads a body, and returns once its rows are durable. */
  public Load load(Request request, InputStream body) {
    Duration lockWait = Order.lockWait(request.options());
    if (lockWait.isZero()) {
      parts.contention().refuseIfKnownBusy(request.table());
    }
    return take(
        request,
        false,
        (job, earlier) -> {
          if (earlier.isEmpty() && lockWait.isZero() && isLarge(request)) {
            parts.contention().refuseIfBusy(job.order().table());
          }
          try (Upload upload = new Upload(request, body, job, mostBytes)) {
            return ending(
                job,
                () -> {
                  boolean brisk = upload.start(executor);
                  return earlier.isPresent()
                      ? earlier.get().replay(job)
                      : loadOrReplay(job, lockWait, brisk);
                });
          }
        });
  }

  /**
   * Receives a whole body, and hands the job to {@code keep} unless it repeats an earlier load.
   *
   * @param checkRoom throws if the job would not be kept, to spare it a large upload
   */
  public Load receive(
      Request request, InputStream body, Runnable checkRoom, Function<Job, Load> keep) {
    return take(
        request,
        true,
        (job, earlier) -> {
          if (earlier.isEmpty() && isLarge(request)) {
            checkRoom.run();
          }
          try (Upload upload = new Upload(request, body, job, mostBytes)) {
            upload.start(executor);
            job.spool().size();
          }
          return earlier.isPresent() ? earlier.get().replay(job) : keep.apply(job);
        });
  }

  private static boolean isLarge(Request request) {
    return request.length() < 0 || request.length() > LARGE_BYTES;
  }

  /** A wait may end without the table, although the job only repeats a load that has committed. */
  private Load loadOrReplay(Job job, Duration lockWait, boolean brisk) {
    try {
      return load(job, lockWait, brisk);
    } catch (Refusal refusal) {
      if (lockWait.isZero()
          || refusal.code() != Code.RESOURCE_LOCKED
          || job.fingerprint() == null) {
        throw refusal;
      }
      return earlier(job).orElseThrow(() -> refusal).replay(job);
    }
  }

  private Optional<Earlier> earlier(Job job) {
    return poolFor(job.order().once()).get(session -> parts.keys().earlier(session, job));
  }

  /** A content key's look-up reads the table, which may be locked and must not delay a renewal. */
  private Pool poolFor(boolean contentKey) {
    return contentKey ? database.reads() : database.control();
  }

  /**
   * An upload that keeps up is loaded while it arrives. One that falters gives the table back, and
   * is loaded when it is whole.
   */
  private Load load(Job job, Duration lockWait, boolean brisk) {
    Spool spool = job.spool();
    if (brisk) {
      try {
        return parts.loader().load(job, lockWait, () -> spool.setImpatient(true));
      } catch (Spool.Starved e) {
        spool.setImpatient(false);
        job.progress().setRunning(false);
      }
    }
    spool.size();
    return parts.loader().load(job, lockWait, () -> {});
  }

  private Load ending(Job job, Supplier<Load> work) {
    Load load;
    try {
      load = work.get();
    } catch (RuntimeException e) {
      throw parts.endings().failed(job, parts.endings().explain(job, e));
    }
    parts.endings().succeeded(job, load);
    return load;
  }

  private Load take(
      Request request, boolean background, BiFunction<Job, Optional<Earlier>, Load> work) {
    Job job = null;
    String keyInFlight = null;
    try {
      Optional<Earlier> earlier = Optional.empty();
      if (!background && parts.loader().wouldJoinGroup(request)) {
        // The jobs ahead have found the table, and a group looks up all its keys at once.
        job = open(request, request.table(), false);
      } else {
        try (Session session = poolFor(Keys.content(request).isPresent()).open()) {
          job = open(request, parts.tables().resolve(session, request.table()), background);
          earlier = parts.keys().earlier(session, job);
        }
      }
      String key = job.order().keyHash();
      if (key != null && earlier.isEmpty()) {
        // Background requests with one key may race: the record's constraint picks the first.
        if (background ? keysInFlight.contains(key) : !keysInFlight.add(key)) {
          // The request in flight may itself be a repeat, which has not been looked up yet.
          earlier = Optional.of(earlier(job).orElseThrow(Keys::unfinished));
        } else if (!background) {
          keyInFlight = key;
        }
      }
      return work.apply(job, earlier);
    } finally {
      if (keyInFlight != null) {
        keysInFlight.remove(keyInFlight);
      }
      if (job != null) {
        parts.running().close(job);
      }
    }
  }

  private Job open(Request request, TableName table, boolean background) {
    // A dry run commits nothing, so it neither takes a key nor repeats a load.
    IdempotencyKey key = request.options().dryRun() ? null : request.key();
    UnaryOperator<String> hash = spelling -> Keys.hash(table, request.sender(), spelling);
    Optional<String> content = Keys.content(request);
    Order order =
        new Order(
            table,
            request.options(),
            request.sender(),
            request.contentType(),
            key == null ? null : hash.apply(key.key()),
            key == null ? List.of() : key.spellings().stream().map(hash).toList(),
            content.isPresent());
    Job.Identity identity =
        new Job.Identity(
            UUID.randomUUID().toString(),
            parts.tables().display(table),
            Job.now(),
            background,
            background ? 0 : 1);
    Job job = parts.running().open(identity, order, request.length());
    content.ifPresent(job::setSha256);
    return job;
  }
}
