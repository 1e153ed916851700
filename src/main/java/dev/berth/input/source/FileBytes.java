package dev.berth.input.source;

import java.io.InputStream;

/** A file's bytes by position. Its failures are unchecked, and no fault of the file's. */
public interface FileBytes {

  /** Reads at least one byte, waiting for it if need be; -1 at the end. */
  int read(long position, byte[] into, int offset, int length);

  /** The size, which may mean waiting for the whole file. */
  long size();

  /** The bytes from a position on. The stream holds nothing that needs closing. */
  default InputStream streamFrom(long start) {
    return new BulkStream() {
      private long position = start;

      @Override
      protected int fill(byte[] into, int offset, int length) {
        int count = FileBytes.this.read(position, into, offset, length);
        position += Math.max(0, count);
        return count;
      }

      // GZIPInputStream looks for another member only if bytes are said to be available.
      @Override
      public int available() {
        return 1;
      }
    };
  }
}
