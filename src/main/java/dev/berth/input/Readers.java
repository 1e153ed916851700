package dev.berth.input;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.source.Unzstd;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Opens files for reading. A node has one, so that its loads share one budget of memory. */
public final class Readers {
  /** Long enough for a load with huge rows to finish, and short of a client's own timeout. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** Native memory for eight loads of {@code zstd -19}, beside one with the largest window. */
  private static final long MODEST_WINDOWS = 64 << 20;

  private final Bounds bounds;

  /**
   * Makes the readers of a node.
   *
   * @param heapBytes what all loads together may hold, beyond about a megabyte each. A row at the
   *     limit takes six times its size, and one load can have three quarters of this
   */
  public Readers(ReadLimits limits, long heapBytes) {
    bounds =
        new Bounds(
            limits.fileBytes(),
            limits.rowBytes(),
            limits.columns(),
            limits.jsonDepth(),
            new SharedMemory(heapBytes / 4, heapBytes - heapBytes / 4, PATIENCE),
            new SharedMemory(MODEST_WINDOWS, Unzstd.LARGEST_WINDOW, PATIENCE));
  }

  /** Starts on a file. None of it is read until the plan is asked for. */
  public Reading open(Body body, ReadOptions options, Destination destination) {
    return open(List.of(new NamedBody(null, null, body)), options, destination);
  }

  /** The same for files that are one load. */
  public Reading open(List<NamedBody> files, ReadOptions options, Destination destination) {
    return new Reading(files, options, destination, bounds);
  }

  /** Lists what a body holds, if it is a zip archive or a workbook. */
  public Optional<Bundle> list(Body body) {
    BodyWatch watch = new BodyWatch();
    return watch.unwrapping(() -> Bundle.of(watch.watch(body), bounds));
  }
}
