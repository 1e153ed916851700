package dev.berth.load;

import static java.util.stream.Collectors.groupingBy;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.lease.FencedTransaction;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadKey;
import dev.berth.ledger.LoadQueries;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.attempt.LoadResult;
import dev.berth.load.write.HiddenTables;
import dev.berth.load.write.Writes;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The end of a transaction of loads: checks, fence, records and keys, commit, and new tables'
 * names.
 */
public final class Commit {
  private final Dialect dialect;
  private final Ledger ledger;

  public Commit(Dialect dialect, Ledger ledger) {
    this.dialect = dialect;
    this.ledger = ledger;
  }

  /**
   * Commits the writes together, unless they are a dry run.
   *
   * @param emptyTables those that had no rows when the transaction began
   */
  Map<Attempt, LoadResult> commit(
      FencedTransaction transaction, Writes writes, Set<TableName> emptyTables) {
    Session session = transaction.session();
    // First, because it may take long, and the fence keeps the heartbeat from the lease's row.
    dialect.finishWrites(session);
    Map<Attempt, List<LoadRecord>> records = writes.records();
    if (!writes.isDryRun()) {
      records.keySet().forEach(attempt -> storeRejects(session, attempt));
      rememberContents(session, records.values(), emptyTables);
      transaction.fence();
      save(session, records);
      writes.advanceIdentities();
      session.checkNotAborted();
      commitOrDoubt(transaction);
      publish(session, writes);
    }
    Map<Attempt, LoadResult> results = new HashMap<>();
    records.forEach((attempt, own) -> results.put(attempt, new LoadResult.Answered(own)));
    return results;
  }

  /** Why an attempt's record was finished by someone else. */
  static Refusal endedElsewhere(Session session, LoadQueries queries, Attempt attempt) {
    return queries.hasStatus(session, attempt.spec().id(), Status.CANCELLED)
        ? Cancellation.byUser()
        : new Refusal(
            Code.RESOURCE_LOCKED,
            "This load was given up while its node stalled. Nothing was loaded. Try again.");
  }

  private void storeRejects(Session session, Attempt attempt) {
    attempt
        .parts()
        .forEach(part -> part.rejects().store(session, ledger.blobs(), part.spec().id()));
    attempt.recordState().seal();
  }

  private void rememberContents(
      Session session, Collection<List<LoadRecord>> records, Set<TableName> emptyTables) {
    records.stream()
        .flatMap(List::stream)
        .collect(groupingBy(record -> record.spec().table()))
        .forEach(
            (table, own) -> ledger.contents().remember(session, own, emptyTables.contains(table)));
    for (List<LoadRecord> own : records) {
      LoadKey key = own.get(0).spec().key();
      if (key.ofContent() && key.hash() != null) {
        // A load of this content that the table has since forgotten may still hold the key.
        ledger.loads().freeKey(session, key.hash());
      }
    }
  }

  private void save(Session session, Map<Attempt, List<LoadRecord>> records) {
    List<LoadRecord> unrecorded = new ArrayList<>();
    try {
      records.forEach(
          (attempt, own) -> {
            if (records.size() > 1 && attempt.recordState().isAbsent()) {
              unrecorded.addAll(own);
            } else if (!ledger.loads().save(session, own, attempt.recordState())) {
              throw endedElsewhere(session, ledger.queries(), attempt);
            }
          });
      if (!unrecorded.isEmpty()) {
        ledger.loads().insertGroup(session, unrecorded);
      }
    } catch (DatabaseException e) {
      // The key's unique index: a background load has taken the key since this one looked.
      throw e.is(Code.CONSTRAINT_VIOLATION) ? Idempotency.unfinished() : e;
    }
  }

  private static void commitOrDoubt(FencedTransaction transaction) {
    try {
      transaction.commit();
    } catch (RuntimeException | Error e) {
      // Only the database's own answer shows that it rolled back. An abort's reason is not that.
      if (e instanceof DatabaseException answer
          && !answer.is(Code.DATABASE_UNAVAILABLE)
          && !transaction.session().isAborted()) {
        throw answer;
      }
      throw new InDoubt(e);
    }
  }

  /** Makes the commit durable, and gives new tables their names. Throws if a name was taken. */
  private void publish(Session session, Writes writes) {
    List<LoadSpec> overturned;
    try {
      dialect.makeDurable(session);
      List<LoadSpec> renamed = writes.settleNewTables();
      if (!renamed.isEmpty()) {
        dialect.makeDurable(session);
      }
      overturned =
          renamed.stream()
              .filter(spec -> ledger.queries().hasStatus(session, spec.id(), Status.FAILED))
              .toList();
    } catch (RuntimeException | Error e) {
      // The rows are in, so the load must not be called refused, nor be run again.
      throw new InDoubt(e);
    }
    if (!overturned.isEmpty()) {
      throw HiddenTables.overturned(overturned.get(0).table(), overturned.get(0).batchId() != null);
    }
  }
}
