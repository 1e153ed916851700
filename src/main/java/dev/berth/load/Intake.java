package dev.berth.load;

import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Pool;
import dev.berth.database.Session;
import dev.berth.ledger.BodyHashes;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.Upload;
import dev.berth.load.body.Uploads;
import dev.berth.table.TableName;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request into an attempt, and finds the earlier load that it repeats before any upload.
 */
public final class Intake {
  /** A request that this node has taken in. Closing it frees its key and its spool. */
  public final class Accepted implements AutoCloseable {
    private final Request request;
    private final Attempt attempt;
    private Optional<EarlierLoad> earlier = Optional.empty();
    private @Nullable String keyInFlight;

    private Accepted(Request request, TableName table, boolean background) {
      LoadSpec spec = request.toSpec(table, tables.display(table), background);
      this.request = request;
      this.attempt = running.open(spec, background ? 0 : 1, request.length());
      request.contentKey().ifPresent(sha256 -> attempt.setHashes(new BodyHashes(sha256, null)));
    }

    public Attempt attempt() {
      return attempt;
    }

    /** The load that it repeats, as far as was known when it was taken in. */
    public Optional<EarlierLoad> earlier() {
      return earlier;
    }

    /** Readies the copying of the body into the attempt's spool. */
    public Upload upload(InputStream body) {
      Upload.Declared declared =
          new Upload.Declared(
              request.length(),
              request.leastLength(),
              request.digests(),
              attempt.spec().key().hash() != null);
      return uploads.open(
          declared,
          body,
          attempt.spool(),
          sha256 -> attempt.setHashes(BodyHashes.of(sha256, request.options())),
          attempt.cancellation()::cancel);
    }

    /** Looks again, for an earlier load that has appeared since. */
    public Optional<EarlierLoad> findEarlier() {
      return poolFor(request).get(session -> idempotency.find(session, attempt));
    }

    @Override
    public void close() {
      if (keyInFlight != null) {
        keysInFlight.remove(keyInFlight);
      }
      running.close(attempt);
    }

    /** Lets one request at a time have a key on this node. */
    private void takeKey() {
      String key = attempt.spec().key().hash();
      if (key == null || earlier.isPresent()) {
        return;
      }
      // Background requests with one key may race: the record's constraint picks the first.
      boolean background = attempt.spec().background();
      if (background ? keysInFlight.contains(key) : !keysInFlight.add(key)) {
        // The request in flight may itself be a repeat, which has not been looked up yet.
        earlier = Optional.of(findEarlier().orElseThrow(Idempotency::unfinished));
      } else if (!background) {
        keyInFlight = key;
      }
    }
  }

  private final Database database;
  private final Tables tables;
  private final Idempotency idempotency;
  private final RunningLoads running;
  private final Uploads uploads;
  private final Set<String> keysInFlight = ConcurrentHashMap.newKeySet();

  public Intake(
      Database database,
      Tables tables,
      Idempotency idempotency,
      RunningLoads running,
      Uploads uploads) {
    this.database = database;
    this.tables = tables;
    this.idempotency = idempotency;
    this.running = running;
    this.uploads = uploads;
  }

  /**
   * The caller must close what this returns.
   *
   * @param joinsGroup whether the attempts ahead of it have found its table, so that the database
   *     need not be asked. A group looks up all its keys at once
   */
  public Accepted accept(Request request, boolean background, boolean joinsGroup) {
    Accepted accepted = null;
    try {
      if (joinsGroup) {
        accepted = new Accepted(request, request.table(), background);
      } else {
        try (Session session = poolFor(request).open()) {
          accepted = new Accepted(request, tables.resolve(session, request.table()), background);
          accepted.earlier = idempotency.find(session, accepted.attempt);
        }
      }
      accepted.takeKey();
      return accepted;
    } catch (RuntimeException | Error e) {
      if (accepted != null) {
        accepted.close();
      }
      throw e;
    }
  }

  /** A content key's look-up reads the table, which may be locked and must not delay a renewal. */
  private Pool poolFor(Request request) {
    return request.contentKey().isPresent() ? database.reads() : database.control();
  }
}
