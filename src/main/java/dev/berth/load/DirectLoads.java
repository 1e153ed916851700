package dev.berth.load;

import dev.berth.ledger.LoadRecord;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.Upload;
import dev.berth.load.body.UploadStalled;
import dev.berth.load.queue.LeaseWaiter;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.List;

/** Loads whose senders wait for the answer. */
public final class DirectLoads {
  private final Intake intake;
  private final BatchIntake batches;
  private final LeaseWaiter waiter;
  private final Loader loader;
  private final OutcomeRecorder outcomes;

  public DirectLoads(
      Intake intake,
      BatchIntake batches,
      LeaseWaiter waiter,
      Loader loader,
      OutcomeRecorder outcomes) {
    this.intake = intake;
    this.batches = batches;
    this.waiter = waiter;
    this.loader = loader;
    this.outcomes = outcomes;
  }

  /** Loads a body, and returns once its rows are durable. */
  public List<LoadRecord> load(Request request, BodySource body) {
    Duration lockWait = request.options().lockWait();
    if (lockWait.isZero()) {
      waiter.refuseIfKnownBusy(request.table());
    }
    try (Intake.Accepted accepted = intake.accept(request, false, loader.wouldJoinGroup(request))) {
      Attempt attempt = accepted.attempt();
      if (accepted.earlier().isEmpty() && lockWait.isZero() && request.isLarge()) {
        waiter.refuseIfBusy(attempt.spec().table());
      }
      try (Upload upload = accepted.upload(request, body)) {
        return outcomes.record(
            attempt,
            () -> runOrReplay(accepted, upload.start(attempt.cancellation()::cancel), lockWait));
      }
    }
  }

  /** The same for a batch. */
  public List<LoadRecord> load(BatchRequest request, BodySource body) {
    Duration lockWait = request.options().common().lockWait();
    try (Intake.Accepted accepted = batches.accept(request, body, false)) {
      return outcomes.record(accepted.attempt(), () -> runOrReplay(accepted, false, lockWait));
    }
  }

  private List<LoadRecord> runOrReplay(
      Intake.Accepted accepted, boolean uploadIsFast, Duration lockWait) {
    Attempt attempt = accepted.attempt();
    if (accepted.earlier().isPresent()) {
      return accepted.earlier().get().replay(attempt);
    }
    try {
      return runWhileArriving(attempt, uploadIsFast, lockWait);
    } catch (Refusal refusal) {
      if (lockWait.isZero()
          || refusal.code() != Code.RESOURCE_LOCKED
          || attempt.hashes().fingerprint() == null) {
        throw refusal;
      }
      // A wait may end without the table, although it only repeats a load that has committed.
      return accepted.findEarlier().orElseThrow(() -> refusal).replay(attempt);
    }
  }

  /**
   * An upload that keeps up is loaded while it arrives. One that stalls gives the table back, and
   * is loaded when it is whole.
   */
  private List<LoadRecord> runWhileArriving(
      Attempt attempt, boolean uploadIsFast, Duration lockWait) {
    if (uploadIsFast) {
      try {
        return loader.run(attempt, lockWait);
      } catch (UploadStalled e) {
        attempt.spool().failOnStall(false);
        attempt.setRunning(false);
      }
    }
    attempt.spool().size();
    return loader.run(attempt, lockWait);
  }
}
