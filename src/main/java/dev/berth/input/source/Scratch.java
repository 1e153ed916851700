package dev.berth.input.source;

/** Room on disk for what a reader cannot hold in memory. Its failures are unchecked. */
public interface Scratch extends AutoCloseable {

  /** Appends bytes. */
  void write(byte[] bytes, int offset, int length);

  /** Reads at least one byte from a position that has been written. */
  int read(long position, byte[] into, int offset, int length);

  @Override
  void close();
}
