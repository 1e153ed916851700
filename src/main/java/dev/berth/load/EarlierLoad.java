package dev.berth.load;

import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.Outcome;
import dev.berth.load.attempt.Attempt;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Objects;

/**
 * The load or batch that a request repeats.
 *
 * @param records none where only the content is known: the record has expired, or is not the
 *     sender's
 */
public record EarlierLoad(List<LoadRecord> records) {
  private static final String SKIPPED =
      "The table has already had this content, so it was skipped.";

  /** The answer to the request. Waits for its body, to compare the two. */
  public List<LoadRecord> replay(Attempt attempt) {
    attempt.spool().size();
    if (records.isEmpty()) {
      return List.of(
          attempt.parts().get(0).succeeded(Outcome.ofReading(0, 0, List.of(SKIPPED))).asReplay());
    }
    LoadRecord first = records.get(0);
    boolean same = Objects.equals(first.hashes().fingerprint(), attempt.hashes().fingerprint());
    if (!same && !attempt.spec().key().ofContent()) {
      throw new Refusal(
          Code.CONFLICT,
          "This Idempotency-Key belongs to load %s, which had another file or other options. Use a new key for a new load."
              .formatted(first.spec().requestId()));
    }
    boolean finished = records.stream().allMatch(record -> record.status().finished());
    if (!finished && !(same && attempt.spec().background())) {
      throw Idempotency.unfinished();
    }
    return records.stream().map(LoadRecord::asReplay).toList();
  }
}
