package dev.berth.input.xlsx;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are appended, and read by position. Each page has one slot in memory that it may take.
 * Once two pages want the same slot, all of them go to disk as well.
 */
final class PagedBytes implements AutoCloseable {
  private static final int PAGE = 4096;

  private final FileBytes file;
  private final byte[][] slots;
  private final long[] pageInSlot;
  private byte[] lastPage = new byte[PAGE];
  private long size;
  private @Nullable Scratch disk;

  PagedBytes(FileBytes file, long memoryBytes) {
    this.file = file;
    slots = new byte[(int) (memoryBytes / PAGE) + 1][];
    pageInSlot = new long[slots.length];
  }

  long size() {
    return size;
  }

  void append(byte[] bytes, int length) {
    for (int done = 0; done < length; ) {
      int at = (int) (size % PAGE);
      int count = Math.min(length - done, PAGE - at);
      System.arraycopy(bytes, done, lastPage, at, count);
      done += count;
      size += count;
      if (at + count == PAGE) {
        turnPage(size / PAGE - 1);
      }
    }
  }

  void read(long position, byte[] into, int offset, int length) {
    for (int done = 0; done < length; ) {
      int at = (int) ((position + done) % PAGE);
      int count = Math.min(length - done, PAGE - at);
      System.arraycopy(page((position + done) / PAGE), at, into, offset + done, count);
      done += count;
    }
  }

  @Override
  public void close() {
    if (disk != null) {
      disk.close();
    }
  }

  private void turnPage(long page) {
    if (page == slots.length) {
      disk = file.newScratch();
      for (byte[] earlier : slots) {
        disk.write(earlier, 0, PAGE);
      }
    }
    if (disk != null) {
      // It takes no slot until it is read, since most strings of a large table are used once.
      disk.write(lastPage, 0, PAGE);
    } else {
      slots[(int) page] = lastPage;
      pageInSlot[(int) page] = page;
      lastPage = new byte[PAGE];
    }
  }

  private byte[] page(long page) {
    if (page == size / PAGE) {
      return lastPage;
    }
    int slot = (int) (page < slots.length ? page : page % slots.length);
    byte[] bytes = slots[slot];
    if (disk != null && pageInSlot[slot] != page) {
      for (int filled = 0; filled < PAGE; ) {
        filled += disk.read(page * PAGE + filled, bytes, filled, PAGE - filled);
      }
      pageInSlot[slot] = page;
    }
    return bytes;
  }
}
