package dev.berth.input;

import dev.berth.input.source.Scratch;

/**
 * A file's bytes, which may still be arriving and can be read any number of times. Its methods fail
 * with unchecked exceptions, which a reader must let pass as they are.
 */
public interface Body {

  /** Reads at least one byte from a position, waiting for it if need be; -1 at the end. */
  int read(long position, byte[] into, int offset, int length);

  /** The size in bytes, once the whole file has arrived. */
  long size();

  /** Throws if the file is no longer wanted, as a read would. For long work between reads. */
  void checkCancelled();

  /** Opens room on disk, which the caller must close. */
  Scratch newScratch();
}
