package dev.berth.input.source;

/** A file's bytes by position. Its failures are unchecked, and no fault of the file's. */
public interface FileBytes {

  /** Reads at least one byte, waiting for it if need be; -1 at the end. */
  int read(long position, byte[] into, int offset, int length);

  /** The size, which may mean waiting for the whole file. */
  long size();

  default FileStream streamFrom(long start) {
    return new FileStream(this, start);
  }
}
