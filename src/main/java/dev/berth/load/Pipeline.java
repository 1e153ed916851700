package dev.berth.load;

import dev.berth.lease.FencedTransaction;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.LoadResult;
import dev.berth.load.write.LockedTables;
import dev.berth.load.write.TableWriter;
import dev.berth.load.write.Writes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One transaction of loads, under their leases. A group is several attempts with one table, a batch
 * is one attempt with several tables, and a lone load is a batch of one.
 */
public final class Pipeline {
  private final TableWriter writer;
  private final Idempotency idempotency;
  private final Commit commit;

  public Pipeline(TableWriter writer, Idempotency idempotency, Commit commit) {
    this.writer = writer;
    this.idempotency = idempotency;
    this.commit = commit;
  }

  /**
   * Commits all of the attempts that repeat no earlier load, or throws. Leaves no transaction open.
   */
  Map<Attempt, LoadResult> run(FencedTransaction transaction, List<Attempt> attempts) {
    attempts.forEach(attempt -> attempt.cancellation().check());
    try (LockedTables tables = writer.lock(transaction, attempts)) {
      Idempotency.Repeats repeats =
          idempotency.findUnderLease(transaction.session(), attempts, tables);
      Map<Attempt, LoadResult> results = new HashMap<>(repeats.answers());
      List<Attempt> fresh = attempts.stream().filter(each -> !results.containsKey(each)).toList();
      if (!fresh.isEmpty()) {
        try (Writes writes = writer.plan(tables, fresh)) {
          writes.run();
          results.putAll(commit.commit(transaction, writes, repeats.emptyTables()));
        }
      }
      return results;
    }
  }
}
