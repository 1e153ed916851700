package dev.berth.cli.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;

/** A body that ends where its {@code Content-Length} or its last chunk says (RFC 9112). */
final class FramedBody extends InputStream {
  private final InputStream in;
  private long left;
  private boolean moreChunks;

  private FramedBody(InputStream in, long left, boolean moreChunks) {
    this.in = in;
    this.left = left;
    this.moreChunks = moreChunks;
  }

  static InputStream ofLength(InputStream in, String length) throws IOException {
    return new FramedBody(in, size(length, 10), false);
  }

  static InputStream chunked(InputStream in) {
    return new FramedBody(in, 0, true);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (left == 0 && moreChunks) {
      startChunk();
    }
    if (left == 0) {
      return -1;
    }
    int count = in.read(buffer, offset, (int) Math.min(length, left));
    if (count < 0) {
      throw new EOFException("the answer was cut short");
    }
    left -= count;
    return count;
  }

  private void startChunk() throws IOException {
    String line = Response.readLine(in);
    // An empty line is the end of the previous chunk.
    String header = line.isEmpty() ? Response.readLine(in) : line;
    left = size(header.split(";", 2)[0], 16);
    moreChunks = left > 0;
  }

  private static long size(String text, int radix) throws ProtocolException {
    try {
      return Math.max(0, Long.parseLong(text.strip(), radix));
    } catch (NumberFormatException e) {
      throw new ProtocolException("the answer gives '" + text + "' as a length");
    }
  }
}
