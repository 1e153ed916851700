package dev.berth.input.zip;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * A member as a file. Text is read from start to end, and is unpacked anew for each pass. For a
 * reader that jumps, as those of Parquet and workbooks do, it is unpacked once, to disk.
 */
public final class Unpacked implements FileBytes, AutoCloseable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Member member;
  private final FileBytes archive;
  private Member.Stream stream;
  private @Nullable Scratch copy;

  Unpacked(Member member, FileBytes archive) {
    this.member = member;
    this.archive = archive;
    this.stream = member.open();
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    if (copy == null && position != stream.position()) {
      stream.close();
      stream = member.open();
      if (position > 0) {
        copyToDisk();
      }
    }
    if (copy == null) {
      return stream.fill(into, offset, length);
    }
    archive.checkCancelled();
    return position < size() ? copy.read(position, into, offset, length) : -1;
  }

  @Override
  public long size() {
    return member.size();
  }

  @Override
  public boolean isUnpacked() {
    return true;
  }

  @Override
  public void checkCancelled() {
    archive.checkCancelled();
  }

  @Override
  public Scratch newScratch() {
    return archive.newScratch();
  }

  @Override
  public void close() {
    stream.close();
    if (copy != null) {
      copy.close();
      copy = null;
    }
  }

  private void copyToDisk() {
    Scratch scratch = archive.newScratch();
    try {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count; (count = stream.fill(buffer, 0, buffer.length)) >= 0; ) {
        scratch.write(buffer, 0, count);
      }
      copy = scratch;
    } finally {
      if (copy == null) {
        scratch.close();
      }
    }
  }
}
