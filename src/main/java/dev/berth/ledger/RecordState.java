package dev.berth.ledger;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Whether an attempt has a record yet. A quick load is recorded once, by its own transaction; one
 * that lasts is first recorded from outside, so that it can be seen and cancelled.
 */
public final class RecordState {
  private enum Existence {
    ABSENT,
    /** An insert was sent, and its answer lost. */
    UNSURE,
    PRESENT
  }

  private volatile Existence existence = Existence.ABSENT;
  private final Map<String, List<Object>> written = new ConcurrentHashMap<>();
  private boolean sealed;

  public boolean isAbsent() {
    return existence == Existence.ABSENT;
  }

  /** For a background load, this also says that the attempt has claimed it. */
  public boolean isPresent() {
    return existence == Existence.PRESENT;
  }

  public void setPresent() {
    existence = Existence.PRESENT;
  }

  /**
   * Runs a write of progress, unless the attempt has begun to write its own end.
   *
   * @return false if the write did
   */
  public synchronized boolean writeProgress(BooleanSupplier write) {
    if (sealed) {
      return true;
    }
    if (isAbsent()) {
      existence = Existence.UNSURE;
    }
    boolean saved = write.getAsBoolean();
    if (saved) {
      setPresent();
    }
    return saved;
  }

  /** Whether a record says anything new. Most loads of a large batch stand still at any time. */
  boolean hasChanged(LoadRecord record) {
    List<Object> now = List.of(record.status(), record.outcome().rowsRead(), record.bytes().read());
    return !now.equals(written.put(record.id(), now)) || record.status().finished();
  }

  /** Waits for a write of progress that is under way, and allows no more. */
  public synchronized void seal() {
    sealed = true;
  }
}
