package dev.berth.load.attempt;

import dev.berth.input.ReadOptions;
import dev.berth.ledger.BodyHashes;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.RecordState;
import dev.berth.load.body.Payload;
import dev.berth.load.body.Spool;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at one request, on this node. Other threads watch its progress and may cancel it. */
public final class Attempt implements AutoCloseable {
  private final int number;
  private final Payload payload;
  private final Spool rejects;
  private final List<Part> parts;
  private final Cancellation cancellation = new Cancellation();
  private final RecordState recordState = new RecordState();
  private volatile BodyHashes hashes = BodyHashes.NONE;
  private volatile boolean running;
  private volatile @Nullable Part current;

  /**
   * Checks the options. Closing the attempt closes the payload.
   *
   * @param specs one for each table, in the order of their lease names
   * @param number from 1; 0 for a background load that is still being accepted
   */
  public Attempt(List<LoadSpec> specs, int number, Payload payload) {
    this.number = number;
    this.payload = payload;
    this.rejects = payload.spool().newScratch();
    this.parts = specs.stream().map(this::newPart).toList();
    cancellation.onCancel(payload.spool()::fail);
  }

  public List<Part> parts() {
    return parts;
  }

  /** That of its first part. The sender, the key, and how it runs are the same for all. */
  public LoadSpec spec() {
    return parts.get(0).spec();
  }

  public int number() {
    return number;
  }

  /** The time that the table at hand will still take, at the pace so far. */
  public Duration remaining() {
    return currentPart().orElse(parts.get(0)).progress().remaining();
  }

  /** The part that is being read or written, to which a failure belongs. */
  public Optional<Part> currentPart() {
    return Optional.ofNullable(current);
  }

  public void setCurrentPart(@Nullable Part part) {
    current = part;
  }

  public Payload payload() {
    return payload;
  }

  public Spool spool() {
    return payload.spool();
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public RecordState recordState() {
    return recordState;
  }

  public BodyHashes hashes() {
    return hashes;
  }

  public void setHashes(BodyHashes hashes) {
    this.hashes = hashes;
  }

  /** Whether it has its tables, rather than waiting for them or for its body. */
  public boolean isRunning() {
    return running;
  }

  public void setRunning(boolean running) {
    this.running = running;
  }

  /** Its records while it waits or runs, or after it has failed. */
  public List<LoadRecord> records(Status status, @Nullable Problem error) {
    return parts.stream().map(part -> part.record(status, error)).toList();
  }

  @Override
  public void close() {
    payload.close();
    rejects.close();
  }

  private static ReadOptions readOptions(LoadSpec spec) {
    try {
      return ReadOptions.of(spec.options(), spec.contentType(), spec.sender().mayAlter());
    } catch (Refusal refusal) {
      throw spec.batchId() == null ? refusal : refusal.inTable(spec.tableLabel());
    }
  }

  private Part newPart(LoadSpec spec) {
    return new Part(
        this,
        spec,
        readOptions(spec),
        new Progress(() -> payload.bytes(Part.target(spec))),
        new Rejects(rejects));
  }
}
