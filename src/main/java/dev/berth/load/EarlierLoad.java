package dev.berth.load;

import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.Outcome;
import dev.berth.load.attempt.Attempt;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The load that a request repeats.
 *
 * @param record null where only the content is known: the record has expired, or is not the
 *     sender's
 */
public record EarlierLoad(@Nullable LoadRecord record) {
  private static final String SKIPPED =
      "The table has already had this content, so it was skipped.";

  /** The answer to the request. Waits for its body, to compare the two. */
  public List<LoadRecord> replay(Attempt attempt) {
    attempt.spool().size();
    if (record == null) {
      return List.of(
          attempt.parts().get(0).succeeded(Outcome.ofReading(0, 0, List.of(SKIPPED))).asReplay());
    }
    boolean same = Objects.equals(record.hashes().fingerprint(), attempt.hashes().fingerprint());
    if (!same && !attempt.spec().key().ofContent()) {
      throw new Refusal(
          Code.CONFLICT,
          "This Idempotency-Key belongs to load %s, which had another file or other options. Use a new key for a new load."
              .formatted(record.id()));
    }
    if (!record.status().finished() && !(same && attempt.spec().background())) {
      throw Idempotency.unfinished();
    }
    return List.of(record.asReplay());
  }
}
