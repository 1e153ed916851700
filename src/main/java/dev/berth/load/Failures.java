package dev.berth.load;

import dev.berth.access.Redaction;
import dev.berth.database.DatabaseException;
import dev.berth.database.MessageParts;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.attempt.Part;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Optional;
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
   * The same for an attempt. It names the table and the file at fault, and leaves out what the
   * database said of rows that the sender may not see.
   */
  Refusal explain(Attempt attempt, Throwable failure) {
    Optional<Part> part = attempt.currentPart().or(() -> namedBy(failure, attempt));
    LoadSpec spec = part.map(Part::spec).orElse(attempt.spec());
    Refusal refusal =
        explain(
            failure instanceof DatabaseException e
                ? redaction.of(e, spec.sender(), spec.table(), spec.mode())
                : failure);
    if (part.isEmpty() || refusal.code().retryable() || Cancellation.isByUser(refusal)) {
      return refusal;
    }
    Refusal inFile = refusal.inFile(part.get().fileName());
    return spec.batchId() == null ? inFile : inFile.inTable(spec.tableLabel());
  }

  /** A deferred constraint fails after all parts are written, but its error names its table. */
  private static Optional<Part> namedBy(Throwable failure, Attempt attempt) {
    MessageParts message = failure instanceof DatabaseException e ? e.fault().parts() : null;
    return attempt.parts().stream()
        .filter(part -> message != null && part.spec().table().equals(message.table()))
        .findFirst();
  }
}
