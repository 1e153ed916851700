package dev.berth.cli.http;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/** A request's body, of a length that is known beforehand. */
public interface RequestBody {
  long length();

  /** Writes all of it. Runs on a thread of its own. */
  void writeTo(WritableByteChannel channel) throws IOException;
}
