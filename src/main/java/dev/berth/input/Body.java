package dev.berth.input;

/**
 * A file's bytes, which may still be arriving and can be read any number of times. Its methods fail
 * with unchecked exceptions, which a reader must let pass as they are.
 */
public interface Body {

  /** Reads at least one byte from a position, waiting for it if need be; -1 at the end. */
  int read(long position, byte[] into, int offset, int length);

  /** The size in bytes, once the whole file has arrived. */
  long size();
}
