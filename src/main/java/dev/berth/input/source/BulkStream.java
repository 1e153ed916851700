package dev.berth.input.source;

import java.io.IOException;
import java.io.InputStream;

/** An input stream defined by its bulk read alone. */
public abstract class BulkStream extends InputStream {

  /** Reads at least one byte into room for at least one; -1 at the end. */
  protected abstract int fill(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    return length == 0 ? 0 : fill(into, offset, length);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return fill(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
