package dev.berth.input.zip;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.SharedMemory;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/**
 * The channel from which Commons Compress reads an archive's directory. It keeps all that it reads
 * on the heap, so reads are limited and counted against the memory budget.
 */
final class DirectoryChannel implements SeekableByteChannel {
  /** Room for about 20,000 members. */
  private static final int LONGEST_DIRECTORY = 4 << 20;

  /** The heap that the library takes for a byte of a directory with short names. */
  private static final int GROWTH = 12;

  private final FileBytes file;
  private final SharedMemory.Claim claim;
  private long position;
  private long total;

  DirectoryChannel(FileBytes file, SharedMemory.Claim claim) {
    this.file = file;
    this.claim = claim;
  }

  @Override
  public int read(ByteBuffer into) {
    byte[] bytes = new byte[into.remaining()];
    int count = bytes.length == 0 ? 0 : file.read(position, bytes, 0, bytes.length);
    if (count > 0) {
      into.put(bytes, 0, count);
      position += count;
      total += count;
    }
    if (total > LONGEST_DIRECTORY) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The zip archive's list of files takes more than %s MiB, which is the limit. Pack fewer files."
              .formatted(LONGEST_DIRECTORY >> 20));
    }
    claim.cover(total * GROWTH);
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    if (next < 0) {
      throw new IllegalArgumentException("A position before the file's start");
    }
    position = next;
    return this;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
