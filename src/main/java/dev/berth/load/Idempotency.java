package dev.berth.load;

import dev.berth.database.Session;
import dev.berth.ledger.ContentStore;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadKey;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.LoadResult;
import dev.berth.load.write.LockedTables;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Mode;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the earlier load that an attempt repeats.
 *
 * <p>An append whose key is {@code sha256-} and its declared digest has a content key. It repeats
 * any load of that content which the table still remembers, whatever its key, token or options.
 */
public final class Idempotency {
  /**
   * What a transaction finds at its start.
   *
   * @param answers for the attempts that repeat an earlier load
   */
  record Repeats(Map<Attempt, LoadResult> answers, Set<TableName> emptyTables) {}

  private final Ledger ledger;

  public Idempotency(Ledger ledger) {
    this.ledger = ledger;
  }

  public static Refusal unfinished() {
    return new Refusal(
        Code.RESOURCE_LOCKED,
        "The load with this Idempotency-Key has not finished. Try again to get its result.");
  }

  /** Without the lease. Where this finds nothing, {@link #findUnderLease} decides. */
  public Optional<EarlierLoad> find(Session session, Attempt attempt) {
    LoadSpec spec = attempt.spec();
    if (!spec.key().ofContent()) {
      return byKey(session, holders(session, List.of(attempt)), attempt);
    }
    if (spec.background() && ledger.unfinished().anyButAppends(session, spec.table())) {
      return Optional.empty(); // The table may have forgotten by the time that this load runs.
    }
    return byContent(
        session,
        attempt,
        arrival -> ledger.contents().isStillThere(session, spec.table(), arrival));
  }

  /** At the start of the attempts' transaction, where the answer is final. */
  Repeats findUnderLease(Session session, List<Attempt> attempts, LockedTables tables) {
    ContentStore.Inspection found =
        ledger.contents().inspect(session, List.copyOf(tables.existing()), spellings(attempts));
    List<LoadRecord> holders = found.anyKeyHeld() ? holders(session, attempts) : List.of();
    Map<Attempt, LoadResult> answers = new HashMap<>();
    for (Attempt attempt : attempts) {
      TableName table = attempt.spec().table();
      Predicate<ContentStore.Arrival> stillThere =
          arrival ->
              tables.existing().contains(table)
                  && (arrival.leftEmpty() || !found.emptyTables().contains(table));
      (attempt.spec().key().ofContent()
              ? byContent(session, attempt, stillThere)
              : byKey(session, holders, attempt))
          .ifPresent(
              earlier -> answers.put(attempt, new LoadResult.Answered(earlier.replay(attempt))));
    }
    return new Repeats(answers, found.emptyTables());
  }

  private Optional<EarlierLoad> byKey(Session session, List<LoadRecord> holders, Attempt attempt) {
    return attempt.spec().key().spellings().stream()
        .flatMap(hash -> holderOf(hash, holders, attempt).stream())
        .findFirst()
        .map(holder -> new EarlierLoad(ledger.queries().request(session, holder)));
  }

  private Optional<EarlierLoad> byContent(
      Session session, Attempt attempt, Predicate<ContentStore.Arrival> stillThere) {
    LoadSpec spec = attempt.spec();
    String sha256 = Objects.requireNonNull(attempt.hashes().sha256());
    String keyHash = LoadKey.hash(spec.table(), spec.sender(), Request.CONTENT_KEY + sha256);
    Optional<LoadRecord> holder =
        holderOf(keyHash, ledger.queries().findByKeys(session, List.of(keyHash)), attempt);
    Optional<ContentStore.Arrival> arrival =
        ledger
            .contents()
            .find(session, spec.table(), sha256, keyHash)
            .or(
                () ->
                    holder
                        .filter(record -> isUnremembered(session, record))
                        .map(record -> new ContentStore.Arrival(record.id(), false)));
    // A background load that has been accepted answers for itself, and waits for no later one.
    boolean accepted = spec.background() && attempt.recordState().isPresent();
    Optional<LoadRecord> shown =
        arrival
            .filter(found -> !accepted)
            .flatMap(found -> ledger.queries().find(session, found.loadId()))
            .filter(
                record ->
                    Objects.equals(record.spec().sender().tokenName(), spec.sender().tokenName()));
    if (arrival.filter(stillThere).isPresent()) {
      return Optional.of(new EarlierLoad(shown.stream().toList()));
    }
    return holder
        .filter(record -> !accepted && !record.status().finished())
        .map(record -> new EarlierLoad(List.of(record)));
  }

  /** Whether a node of an earlier version committed this append, during a rolling upgrade. */
  private boolean isUnremembered(Session session, LoadRecord record) {
    return record.hashes().sha256() == null
        && record.status() == Status.SUCCEEDED
        && record.spec().mode() == Mode.APPEND
        && !ledger.contents().forgotSince(session, record.spec().table(), record.id());
  }

  private List<LoadRecord> holders(Session session, List<Attempt> attempts) {
    return ledger.queries().findByKeys(session, spellings(attempts));
  }

  /** The record that holds a key, unless that is the attempt's own. */
  private static Optional<LoadRecord> holderOf(
      String hash, List<LoadRecord> holders, Attempt attempt) {
    return holders.stream()
        .filter(record -> hash.equals(record.spec().key().hash()))
        .filter(record -> !record.id().equals(attempt.spec().id()))
        .findFirst();
  }

  private static List<String> spellings(List<Attempt> attempts) {
    return attempts.stream().flatMap(attempt -> attempt.spec().key().spellings().stream()).toList();
  }
}
