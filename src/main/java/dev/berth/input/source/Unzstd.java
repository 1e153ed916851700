package dev.berth.input.source;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads zstd under a claim for its window, which is native memory that fills as data is decoded.
 * Any frame may ask for a larger window than those before it. The decoder is therefore held to the
 * size that is accounted for, and starts again with the next size if a frame needs more.
 */
public final class Unzstd extends BulkStream {
  /** The window of zstd's default level. */
  private static final int FIRST_WINDOW_LOG = 21;

  /** That of {@code --long} and {@code --ultra -22}, and the most that zstd reads by default. */
  private static final int LARGEST_WINDOW_LOG = 27;

  public static final long LARGEST_WINDOW = 1L << LARGEST_WINDOW_LOG;

  private final FileBytes file;
  private final SharedMemory.Claim claim;
  private int windowLog = FIRST_WINDOW_LOG;
  private InputStream decoder;
  private long decoded;
  private long delivered;

  Unzstd(FileBytes file, SharedMemory windows) throws IOException {
    this.file = file;
    this.claim = windows.claim();
    this.decoder = newDecoder();
  }

  @Override
  protected int fill(byte[] into, int offset, int length) throws IOException {
    while (decoded < delivered) {
      file.checkCancelled();
      decode(into, offset, (int) Math.min(length, delivered - decoded));
    }
    int count = decode(into, offset, length);
    delivered += Math.max(0, count);
    return count == 0 ? fill(into, offset, length) : count;
  }

  @Override
  public void close() throws IOException {
    try (claim) {
      decoder.close();
    }
  }

  /** Returns 0 if it had to start again. */
  private int decode(byte[] into, int offset, int length) throws IOException {
    claim.cover(Math.min(decoded, 1L << windowLog));
    try {
      int count = decoder.read(into, offset, length);
      decoded += Math.max(0, count);
      return count;
    } catch (ZstdIOException e) {
      if (e.getErrorCode() != Zstd.errFrameParameterWindowTooLarge()) {
        throw e;
      }
      widen();
      return 0;
    }
  }

  private void widen() throws IOException {
    if (windowLog == LARGEST_WINDOW_LOG) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The zstd data needs a window of more than %s MiB, which is the limit. Compress the file with --long=%s or less."
              .formatted(LARGEST_WINDOW >> 20, LARGEST_WINDOW_LOG));
    }
    windowLog += 2;
    decoder.close();
    decoder = newDecoder();
    decoded = 0;
  }

  private InputStream newDecoder() throws IOException {
    return new ZstdInputStreamNoFinalizer(file.streamFrom(0)).setLongMax(windowLog);
  }
}
