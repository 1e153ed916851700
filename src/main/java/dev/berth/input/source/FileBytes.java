package dev.berth.input.source;

/** A file's bytes by position. Its failures are unchecked, and no fault of the file's. */
public interface FileBytes {

  /** Reads at least one byte, waiting for it if need be; -1 at the end. */
  int read(long position, byte[] into, int offset, int length);

  /** The size, which may mean waiting for the whole file. */
  long size();

  /** Throws if the file is no longer wanted, as a read would. For long work between reads. */
  void checkCancelled();

  /** Opens room on disk, which the caller must close. */
  Scratch newScratch();

  /** Whether the bytes come out of an archive, and so may be many more than were sent. */
  default boolean isUnpacked() {
    return false;
  }

  default FileStream streamFrom(long start) {
    return new FileStream(this, start);
  }
}
