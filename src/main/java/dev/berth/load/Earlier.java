package dev.berth.load;

import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The load that a request repeats.
 *
 * @param stored null where only the content is known: the record has expired, or is not the
 *     sender's
 */
public record Earlier(@Nullable Stored stored) {
  private static final String SKIPPED =
      "The table has already had this content, so it was skipped.";

  /** The answer to the request. Waits for its body, to compare the two. */
  public Load replay(Job job) {
    job.spool().size();
    if (stored == null) {
      return Stored.replayed(
          job.succeeded(new Outcome(0, 0, 0, false, List.of(), List.of(SKIPPED), null)));
    }
    boolean same = Objects.equals(stored.fingerprint(), job.fingerprint());
    if (!same && !job.order().once()) {
      throw new Refusal(
          Code.CONFLICT,
          "This Idempotency-Key belongs to load %s, which had another file or other options. Use a new key for a new load."
              .formatted(stored.load().id()));
    }
    if (!stored.load().status().finished() && !(same && job.identity().background())) {
      throw Keys.unfinished();
    }
    return Stored.replayed(stored.load());
  }
}
