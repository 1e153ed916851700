package dev.berth.load;

import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.load.Contents.Arrival;
import dev.berth.node.Sha256;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Idempotency keys: what one stands for, and the earlier load that a request repeats.
 *
 * <p>An append whose key is {@code sha256-} and its declared digest has a content key. It repeats
 * any load of that content which the table still remembers, whatever its key, token or options.
 */
public final class Keys {
  private static final String CONTENT_KEY = "sha256-";

  private final Dialect dialect;
  private final History history;
  private final Contents contents;

  public Keys(Dialect dialect, History history) {
    this.dialect = dialect;
    this.history = history;
    this.contents = new Contents(dialect);
  }

  /** Before a job has its table. Where this finds nothing, {@link #underLease} decides. */
  public Optional<Earlier> earlier(Session session, Job job) {
    if (!job.order().once()) {
      return holder(session, job, job.order().keyHashes()).map(Earlier::new);
    }
    TableName table = job.order().table();
    if (job.identity().background() && history.queuesMoreThanAppends(session, table)) {
      return Optional.empty(); // The table may have forgotten by the time that this load runs.
    }
    return ofContent(session, job, arrival -> contents.isStillThere(session, table, arrival));
  }

  /** At the start of a lone job's transaction, where the answer is final. */
  Optional<Earlier> underLease(Session session, Job job, boolean tableExists) {
    boolean keyMayBeHeld = !tableExists || inspect(session, List.of(job));
    if (job.order().once()) {
      return ofContent(
          session, job, arrival -> tableExists && (arrival.leftEmpty() || !job.foundEmpty()));
    }
    return keyMayBeHeld ? earlier(session, job) : Optional.empty();
  }

  /** The same for a group, which has no content keys: the jobs whose key another record holds. */
  List<Job> repeats(Session session, List<Job> jobs) {
    Map<String, String> holders =
        inspect(session, jobs) ? history.idsByKey(session, keyHashes(jobs)) : Map.of();
    return jobs.stream()
        .filter(
            job ->
                job.order().keyHashes().stream()
                    .anyMatch(hash -> !holders.getOrDefault(hash, job.id()).equals(job.id())))
        .toList();
  }

  /** Before the records of a commit are written. */
  void remember(Session session, List<Job> jobs, List<Load> loads) {
    contents.remember(session, jobs, loads);
    Order order = jobs.get(0).order();
    if (order.once() && order.keyHash() != null) {
      // A load of this content that the table has since forgotten may still hold the key.
      session.update(
          "update berth_load set key_hash = null where key_hash = ? and finished_at is not null",
          order.keyHash());
    }
  }

  /**
   * Tells the jobs whether their table is empty, and returns whether a record holds one of their
   * keys. It is one statement, because every small load pays for the round trip.
   */
  private boolean inspect(Session session, List<Job> jobs) {
    List<String> hashes = keyHashes(jobs);
    String held =
        hashes.isEmpty()
            ? "false"
            : "exists (select 1 from berth_load where key_hash in (%s))"
                .formatted(Session.placeholders(hashes.size()));
    return session.one(
        "select " + dialect.mayHaveRows(jobs.get(0).order().table()) + ", " + held,
        row -> {
          for (Job job : jobs) {
            job.setFoundEmpty(!row.getBoolean(1));
          }
          return row.getBoolean(2);
        },
        hashes.toArray());
  }

  private Optional<Earlier> ofContent(Session session, Job job, Predicate<Arrival> stillThere) {
    Order order = job.order();
    String sha256 = Objects.requireNonNull(job.sha256());
    String keyHash = hash(order.table(), order.sender(), CONTENT_KEY + sha256);
    Optional<Stored> holder = holder(session, job, List.of(keyHash));
    Optional<Arrival> arrival =
        contents
            .find(session, order.table(), sha256, keyHash)
            .or(
                () ->
                    holder
                        .filter(stored -> isUnremembered(session, stored))
                        .map(stored -> new Arrival(stored.load().id(), false)));
    // A background load that has been accepted answers for itself, and waits for no later one.
    boolean accepted = job.identity().background() && job.isRecorded();
    Optional<Stored> shown =
        arrival
            .filter(found -> !accepted)
            .flatMap(found -> history.find(session, found.loadId()))
            .filter(
                stored -> Objects.equals(stored.load().tokenName(), order.sender().tokenName()));
    if (arrival.filter(stillThere).isPresent()) {
      return Optional.of(new Earlier(shown.orElse(null)));
    }
    return holder
        .filter(stored -> !accepted && !stored.load().status().finished())
        .map(Earlier::new);
  }

  /** Whether a node of an earlier version committed this append, during a rolling upgrade. */
  private boolean isUnremembered(Session session, Stored stored) {
    return stored.sha256() == null
        && stored.load().status() == Status.SUCCEEDED
        && stored.order().mode() == Mode.APPEND
        && !contents.forgotSince(session, stored.order().table(), stored.load().id());
  }

  /** The record that holds the first of these keys, unless that is the job's own. */
  private Optional<Stored> holder(Session session, Job job, List<String> hashes) {
    return hashes.isEmpty()
        ? Optional.empty()
        : history.findByKeys(session, hashes).stream()
            .filter(stored -> !stored.load().id().equals(job.id()))
            .findFirst();
  }

  private static List<String> keyHashes(List<Job> jobs) {
    return jobs.stream().flatMap(job -> job.order().keyHashes().stream()).toList();
  }

  /** The digest that a request's key stands for, if it is a content key. */
  static Optional<String> content(Request request) {
    IdempotencyKey key = request.key();
    if (key == null || request.options().mode() != Mode.APPEND || request.options().dryRun()) {
      return Optional.empty();
    }
    return request.digests().stream()
        .filter(digest -> digest.algorithm().equals(Digest.SHA_256))
        .map(Digest::hex)
        .filter(hex -> key.key().equals(CONTENT_KEY + hex))
        .findFirst();
  }

  public static Refusal unfinished() {
    return new Refusal(
        Code.RESOURCE_LOCKED,
        "The load with this Idempotency-Key has not finished. Try again to get its result.");
  }

  /** Hashed, so that keys compare byte for byte under any collation. */
  static String hash(TableName table, Sender sender, String key) {
    String token = Objects.requireNonNullElse(sender.tokenName(), "");
    return HexFormat.of().formatHex(Sha256.of(table.schema(), table.name(), token, key));
  }

  static String fingerprint(Order order, String bodySha256) {
    Options compared =
        order
            .options()
            .without(
                LoadOption.LOCK_WAIT, LoadOption.FILE_NAME, LoadOption.DRY_RUN, LoadOption.MODE);
    return HexFormat.of()
        .formatHex(Sha256.of(order.mode().toString(), compared.toQuery(), bodySha256));
  }
}
