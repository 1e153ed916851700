package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The disk space of one row group's {@link SpilledPages}, opened when it is first needed. */
final class Spill implements AutoCloseable {
  private final FileBytes file;
  private final Bounds bounds;
  private @Nullable Scratch scratch;
  private long size;

  Spill(FileBytes file, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
  }

  long size() {
    return size;
  }

  /** Appends what has been put into a buffer, and clears it. */
  void append(ByteBuffer buffer) {
    file.checkCancelled();
    size += buffer.position();
    bounds.checkFile(size);
    scratch().write(buffer.array(), buffer.arrayOffset(), buffer.position());
    buffer.clear();
  }

  byte[] read(long position, int length) {
    byte[] bytes = new byte[length];
    for (int filled = 0; filled < length; ) {
      filled += scratch().read(position + filled, bytes, filled, length - filled);
    }
    return bytes;
  }

  /** Discards everything. It can be used again. */
  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
      scratch = null;
      size = 0;
    }
  }

  private Scratch scratch() {
    if (scratch == null) {
      scratch = file.newScratch();
    }
    return scratch;
  }
}
