package dev.berth.input.xlsx;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are appended, and read by position. Once they outgrow their memory they go to disk,
 * and the memory becomes a cache in which each page has one slot that it may take.
 */
final class PagedBytes implements AutoCloseable {
  /** Small, because a read is for one string and its neighbours are seldom wanted. */
  private static final int PAGE = 256;

  /** How much is written at a time. */
  private static final int TAIL = 128 * PAGE;

  private final FileBytes file;
  private final byte[] cache;

  /** For each slot, how many times the cache's length lies before the page that it holds. */
  private final int[] laps;

  private final byte[] tail = new byte[TAIL];
  private long tailStart;
  private int tailLength;
  private @Nullable Scratch disk;

  PagedBytes(FileBytes file, int memoryBytes) {
    this.file = file;
    cache = new byte[(memoryBytes / TAIL + 1) * TAIL];
    laps = new int[cache.length / PAGE];
  }

  long size() {
    return tailStart + tailLength;
  }

  void append(byte[] bytes, int length) {
    for (int done = 0; done < length; ) {
      if (tailLength == TAIL) {
        storeTail();
      }
      int count = Math.min(length - done, TAIL - tailLength);
      System.arraycopy(bytes, done, tail, tailLength, count);
      done += count;
      tailLength += count;
    }
  }

  void read(long position, byte[] into, int offset, int length) {
    for (int done = 0; done < length; ) {
      long at = position + done;
      if (at >= tailStart) {
        System.arraycopy(tail, (int) (at - tailStart), into, offset + done, length - done);
        return;
      }
      int count = Math.min(length - done, PAGE - (int) (at % PAGE));
      System.arraycopy(cache, cached(at), into, offset + done, count);
      done += count;
    }
  }

  @Override
  public void close() {
    if (disk != null) {
      disk.close();
    }
  }

  private void storeTail() {
    if (tailStart == cache.length) {
      disk = file.newScratch();
      disk.write(cache, 0, cache.length);
    }
    if (disk == null) {
      System.arraycopy(tail, 0, cache, (int) tailStart, TAIL);
    } else {
      disk.write(tail, 0, TAIL);
    }
    tailStart += TAIL;
    tailLength = 0;
  }

  /** Where in the cache a position is, after fetching its page if need be. */
  private int cached(long position) {
    int lap = (int) (position / cache.length);
    int index = (int) (position % cache.length);
    if (disk != null && laps[index / PAGE] != lap) {
      int inPage = index % PAGE;
      for (int filled = 0; filled < PAGE; ) {
        filled +=
            disk.read(position - inPage + filled, cache, index - inPage + filled, PAGE - filled);
      }
      laps[index / PAGE] = lap;
    }
    return index;
  }
}
