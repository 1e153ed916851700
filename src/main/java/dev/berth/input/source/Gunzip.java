package dev.berth.input.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/**
 * Reads gzip of any number of members. The JDK goes on to the next member by calling {@code read}
 * again, so that a few thousand empty ones would overflow the stack.
 */
public class Gunzip extends GZIPInputStream {
  private static final int BUFFER_BYTES = 16 * 1024;

  private boolean reading;

  public Gunzip(InputStream in) throws IOException {
    super(in, BUFFER_BYTES);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (reading || length == 0) {
      return 0;
    }
    reading = true;
    try {
      int count;
      do {
        count = super.read(into, offset, length);
      } while (count == 0);
      return count;
    } finally {
      reading = false;
    }
  }
}
