package dev.berth.input.source;

/** A file's bytes from a position on. It holds nothing that needs closing. */
public final class FileStream extends BulkStream {
  private final FileBytes file;
  private long position;

  FileStream(FileBytes file, long start) {
    this.file = file;
    this.position = start;
  }

  /** The position in the file of the next byte. */
  long position() {
    return position;
  }

  @Override
  protected int fill(byte[] into, int offset, int length) {
    int count = file.read(position, into, offset, length);
    position += Math.max(0, count);
    return count;
  }

  // GZIPInputStream looks for another member only if bytes are said to be available.
  @Override
  public int available() {
    return 1;
  }
}
