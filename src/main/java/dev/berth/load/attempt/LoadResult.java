package dev.berth.load.attempt;

import dev.berth.ledger.LoadRecord;
import java.util.List;

/** How an attempt's turn at its table ended. It may come from the thread of another attempt. */
public sealed interface LoadResult {

  /** The records of the answer; or throws why there is none. */
  List<LoadRecord> get();

  /** The rows are durable, the dry run has passed, or an earlier load answers for this one. */
  record Answered(List<LoadRecord> records) implements LoadResult {
    @Override
    public List<LoadRecord> get() {
      return records;
    }
  }

  /** Nothing was loaded, unless the cause says that the commit is in doubt. */
  record Failed(RuntimeException cause) implements LoadResult {
    @Override
    public List<LoadRecord> get() {
      throw cause;
    }
  }
}
