package dev.berth.input.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;

/**
 * Reads a gzip file to its very end. The JDK takes whatever is no sound header for the end of the
 * file, and so would silently drop a later member that is damaged, and all after it.
 */
final class WholeGzip extends Gunzip {
  private static final int TRAILER_BYTES = 8;

  private final FileBytes file;
  private final FileStream source;

  /** The position in the file up to which the inflater has been given bytes. */
  private long given;

  WholeGzip(FileBytes file) throws IOException {
    this(file, file.streamFrom(0));
  }

  private WholeGzip(FileBytes file, FileStream source) throws IOException {
    super(source);
    this.file = file;
    this.source = source;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    if (count < 0) {
      requirePadding(file.streamFrom(given - inf.getRemaining() + TRAILER_BYTES));
    }
    return count;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    given = source.position();
  }

  /** Tools that write in blocks add zeros, and shells a line end. */
  private void requirePadding(InputStream rest) throws IOException {
    for (int count = rest.read(buf); count >= 0; count = rest.read(buf)) {
      for (int i = 0; i < count; i++) {
        if ("\0 \t\r\n".indexOf(buf[i]) < 0) {
          throw new ZipException("Bytes follow the last sound member");
        }
      }
    }
  }
}
