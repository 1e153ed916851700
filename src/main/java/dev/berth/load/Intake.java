package dev.berth.load;

import dev.berth.catalog.Tables;
import dev.berth.database.Database;
import dev.berth.database.Pool;
import dev.berth.database.Session;
import dev.berth.ledger.BodyHashes;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Payload;
import dev.berth.load.body.SpooledFile;
import dev.berth.load.body.Upload;
import dev.berth.load.body.Uploads;
import dev.berth.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private final Attempt attempt;
    private Optional<EarlierLoad> earlier = Optional.empty();
    private @Nullable String keyInFlight;

    private Accepted(Attempt attempt) {
      this.attempt = attempt;
    }

    public Attempt attempt() {
      return attempt;
    }

    /** The load that it repeats, as far as was known when it was taken in. */
    public Optional<EarlierLoad> earlier() {
      return earlier;
    }

    /** Readies the copying of a request for one table into the attempt's payload. */
    public Upload upload(Request request, BodySource body) {
      Upload.Declared declared =
          new Upload.Declared(
              request.length(),
              request.leastLength(),
              request.digests(),
              attempt.spec().key().hash() != null);
      return uploads.open(
          declared, body, attempt.payload(), sha256 -> attempt.setHashes(hashes(attempt, sha256)));
    }

    /** Looks again, for an earlier load that has appeared since. */
    public Optional<EarlierLoad> findEarlier() {
      return poolFor(attempt.spec().key().ofContent())
          .get(session -> idempotency.find(session, attempt));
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
        accepted = open(request, request.table(), background);
      } else {
        try (Session session = poolFor(request.contentKey().isPresent()).open()) {
          accepted = open(request, tables.resolve(session, request.table()), background);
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

  /** Takes in a batch, whose payload has arrived. The caller must close what this returns. */
  Accepted accept(List<LoadSpec> specs, Payload payload, @Nullable String sha256) {
    Accepted accepted = new Accepted(running.open(specs, firstNumber(specs.get(0)), payload));
    try {
      if (sha256 != null) {
        accepted.attempt.setHashes(hashes(accepted.attempt, sha256));
      }
      accepted.earlier = accepted.findEarlier();
      accepted.takeKey();
      return accepted;
    } catch (RuntimeException | Error e) {
      accepted.close();
      throw e;
    }
  }

  private Accepted open(Request request, TableName table, boolean background) {
    LoadSpec spec = request.toSpec(table, tables.display(table), background);
    Attempt attempt = running.open(List.of(spec), firstNumber(spec), request.length());
    request.contentKey().ifPresent(sha256 -> attempt.setHashes(new BodyHashes(sha256, null)));
    return new Accepted(attempt);
  }

  /** A background load's first attempt is the one that claims it. */
  private static int firstNumber(LoadSpec spec) {
    return spec.background() ? 0 : 1;
  }

  private static BodyHashes hashes(Attempt attempt, String sha256) {
    Map<String, String> leaseNames = new HashMap<>();
    attempt
        .parts()
        .forEach(part -> leaseNames.put(part.spec().id(), part.spec().table().leaseName()));
    List<SpooledFile> files = attempt.payload().files();
    List<String> layout =
        files.size() == 1 && attempt.spec().batchId() == null
            ? List.of()
            : files.stream()
                .map(file -> file.length() + " " + leaseNames.getOrDefault(file.target(), ""))
                .toList();
    return BodyHashes.of(
        sha256, attempt.parts().stream().map(part -> part.spec().options()).toList(), layout);
  }

  /** A content key's look-up reads the table, which may be locked and must not delay a renewal. */
  private Pool poolFor(boolean contentKey) {
    return contentKey ? database.reads() : database.control();
  }
}
