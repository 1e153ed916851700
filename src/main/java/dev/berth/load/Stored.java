package dev.berth.load;

import dev.berth.wire.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load's record.
 *
 * @param unknownOptions those of a later version, which {@code order} leaves out
 * @param sha256 the body's digest, where it was kept
 */
public record Stored(
    Load load,
    Order order,
    List<String> unknownOptions,
    @Nullable String fingerprint,
    @Nullable String sha256) {

  /**
   * The JSON in the column {@code report}.
   *
   * @param once see {@link Order#once}
   * @param replayed whether this background load was skipped when its turn came
   */
  public record Report(
      List<Load.Column> columns,
      List<String> notes,
      @Nullable String sha256,
      boolean once,
      boolean replayed) {
    static final Report NONE = new Report(List.of(), List.of(), null, false, false);
  }

  /** The load, as the answer to a request that repeats it. */
  static Load replayed(Load load) {
    return new Load(
        load.id(),
        load.table(),
        load.mode(),
        load.status(),
        true,
        load.dryRun(),
        load.attempts(),
        load.rowsRead(),
        load.rowsLoaded(),
        load.rowsRejected(),
        load.bytes(),
        load.bytesRead(),
        load.tableCreated(),
        load.fileName(),
        load.tokenName(),
        load.createdAt(),
        load.finishedAt(),
        load.columns(),
        load.notes(),
        load.preview(),
        load.error());
  }
}
