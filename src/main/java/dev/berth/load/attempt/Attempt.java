package dev.berth.load.attempt;

import dev.berth.input.ReadOptions;
import dev.berth.ledger.BodyHashes;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.RecordState;
import dev.berth.load.body.Spool;
import dev.berth.load.body.SpoolSpace;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at one request, on this node. Other threads watch its progress and may cancel it. */
public final class Attempt implements AutoCloseable {
  private final int number;
  private final long length;
  private final Spool spool;
  private final List<Part> parts;
  private final Cancellation cancellation = new Cancellation();
  private final RecordState recordState = new RecordState();
  private volatile BodyHashes hashes = BodyHashes.NONE;
  private volatile boolean running;

  /**
   * Checks the options.
   *
   * @param number from 1; 0 for a background load that is still being accepted
   * @param length the body's size if known, else negative
   */
  public Attempt(LoadSpec spec, int number, long length, SpoolSpace space) {
    ReadOptions options =
        ReadOptions.of(spec.options(), spec.contentType(), spec.sender().mayAlter());
    Supplier<Spool> spools = () -> new Spool(space, spec.sender().tokenName());
    Spool body = spools.get();
    Progress progress =
        new Progress(() -> Math.max(body.isComplete() ? 0 : length, body.written()));
    this.number = number;
    this.length = length;
    this.spool = body;
    this.parts = List.of(new Part(this, spec, options, progress, new Rejects(spools)));
    cancellation.onCancel(body::fail);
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

  /** The body's declared or stored size; negative if there is none. */
  public long length() {
    return length;
  }

  /** The time that the rest will take at the pace so far. */
  public Duration remaining() {
    return parts.get(0).progress().remaining();
  }

  public Spool spool() {
    return spool;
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
    spool.close();
    parts.forEach(part -> part.rejects().close());
  }
}
