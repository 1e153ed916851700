package dev.berth.ledger;

import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Problem;
import dev.berth.wire.Status;
import dev.berth.wire.StoredOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code berth_load}: a load, and how it stands.
 *
 * @param options those of {@code spec}, and any that only a later version of Berth knows
 * @param replayed whether this answers a request that repeats it, or was skipped as a repeat
 * @param error why it failed, or why the last attempt of a queued load did
 */
public record LoadRecord(
    LoadSpec spec,
    StoredOptions options,
    int attempts,
    Status status,
    boolean replayed,
    Outcome outcome,
    Bytes bytes,
    BodyHashes hashes,
    @Nullable Problem error,
    @Nullable Instant finishedAt) {

  /**
   * How far the body has been read.
   *
   * @param total its size, or what has arrived of it
   * @param remaining the time that the rest will take at the pace so far
   */
  public record Bytes(long total, long read, Duration remaining) {}

  /**
   * Among the options of a background load whose stored body is several files, with a list of them.
   * It is no option, so a node that cannot read such a body leaves the load to one that can.
   */
  private static final String MANIFEST = "manifest=1";

  /** The time as records keep it. */
  public static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  public String id() {
    return spec.id();
  }

  public boolean hasManifest() {
    return options.unknown().contains(MANIFEST);
  }

  /** The options of a later version, without which the load must not run. */
  public List<String> unknownOptions() {
    return options.unknown().stream().filter(option -> !option.equals(MANIFEST)).toList();
  }

  public LoadRecord withManifest() {
    StoredOptions marked = new StoredOptions(options.mode(), options.known(), List.of(MANIFEST));
    return new LoadRecord(
        spec, marked, attempts, status, replayed, outcome, bytes, hashes, error, finishedAt);
  }

  public LoadRecord asReplay() {
    return new LoadRecord(
        spec, options, attempts, status, true, outcome, bytes, hashes, error, finishedAt);
  }

  public LoadRecord withoutKeyHash() {
    LoadSpec keyless = spec.withKey(new LoadKey(null, List.of(), spec.key().ofContent()));
    return new LoadRecord(
        keyless, options, attempts, status, replayed, outcome, bytes, hashes, error, finishedAt);
  }

  /** The load as the API reports it. */
  public Load toLoad() {
    return toLoad(outcome.columns());
  }

  public Load toLoadWithoutColumns() {
    return toLoad(List.of());
  }

  private Load toLoad(List<Load.Column> columns) {
    return new Load(
        spec.id(),
        spec.batchId(),
        spec.tableLabel(),
        options.mode(),
        status,
        replayed,
        spec.dryRun(),
        attempts,
        outcome.rowsRead(),
        outcome.rowsLoaded(),
        outcome.rowsRejected(),
        bytes.total(),
        bytes.read(),
        outcome.tableCreated(),
        spec.options().text(LoadOption.FILE_NAME).orElse(null),
        spec.sender().tokenName(),
        spec.createdAt().toString(),
        finishedAt == null ? null : finishedAt.toString(),
        columns,
        outcome.notes(),
        outcome.preview(),
        error);
  }
}
