package dev.berth.load;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** A commit was sent and its answer never came, so nobody may claim that nothing was loaded. */
public final class InDoubt extends RuntimeException {
  public InDoubt(Throwable cause) {
    super(cause);
  }

  public Refusal refusal() {
    return new Refusal(
        Code.DATABASE_UNAVAILABLE,
        "The connection to the database broke during the commit, so this load may or may not have"
            + " been committed. Send it again with the same Idempotency-Key to settle that; without"
            + " a key, look it up by its load_id first.",
        this);
  }
}
