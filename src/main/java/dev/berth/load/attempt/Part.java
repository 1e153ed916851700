package dev.berth.load.attempt;

import dev.berth.input.NamedBody;
import dev.berth.input.ReadOptions;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.Outcome;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import dev.berth.wire.StoredOptions;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an attempt loads into one table. */
public record Part(
    Attempt attempt, LoadSpec spec, ReadOptions readOptions, Progress progress, Rejects rejects) {

  /** What its files are filed under in the payload; null where they are all its own. */
  static @Nullable String target(LoadSpec spec) {
    return spec.batchId() == null ? null : spec.id();
  }

  public List<NamedBody> files() {
    return attempt.payload().open(target(spec));
  }

  /** The name of its file, if it has just one and that has a name. */
  public @Nullable String fileName() {
    return attempt.payload().soleName(target(spec));
  }

  /** Its record while it waits or runs, or after it has failed. */
  public LoadRecord record(Status status, @Nullable Problem error) {
    Outcome soFar = Outcome.ofReading(progress.rows(), rejects.count(), List.of());
    Duration remaining = status.finished() ? Duration.ZERO : progress.remaining();
    return record(
        status,
        soFar,
        new LoadRecord.Bytes(progress.bytes(), progress.bytesRead(), remaining),
        error);
  }

  /** Its record once the whole body has arrived and been loaded. */
  public LoadRecord succeeded(Outcome outcome) {
    attempt.spool().size();
    long size = progress.bytes();
    return record(Status.SUCCEEDED, outcome, new LoadRecord.Bytes(size, size, Duration.ZERO), null);
  }

  private LoadRecord record(
      Status status, Outcome outcome, LoadRecord.Bytes bytes, @Nullable Problem error) {
    return new LoadRecord(
        spec,
        StoredOptions.of(spec.options()),
        attempt.number(),
        status,
        false,
        outcome,
        bytes,
        attempt.hashes(),
        error,
        status.finished() ? LoadRecord.now() : null);
  }
}
