package dev.berth.load;

import dev.berth.access.Redaction;
import dev.berth.database.DatabaseException;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.function.Consumer;

/** Turns any failure into what its caller may be told. */
public final class Failures {
  private final Redaction redaction;
  private final Consumer<Throwable> errors;

  /** {@code errors} hears of faults in Berth itself. */
  public Failures(Redaction redaction, Consumer<Throwable> errors) {
    this.redaction = redaction;
    this.errors = errors;
  }

  public Refusal explain(Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (failure instanceof DatabaseException e) {
      return e.refusal();
    }
    if (failure instanceof InDoubt e) {
      return e.refusal();
    }
    errors.accept(failure);
    return new Refusal(
        Code.INTERNAL_ERROR, "Berth failed unexpectedly. The node's log has the cause.", failure);
  }

  /**
   * The same for an attempt, without what the database said of rows that its sender may not see.
   */
  Refusal explain(Attempt attempt, Throwable failure) {
    LoadSpec spec = attempt.spec();
    return explain(
        failure instanceof DatabaseException e
            ? redaction.of(e, spec.sender(), spec.table(), spec.mode())
            : failure);
  }
}
