package dev.berth.load.body;

import java.io.InputStream;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Makes the uploads of a node. */
public final class Uploads {
  final Executor executor;
  final long mostBytes;

  public Uploads(Executor executor, long mostBytes) {
    this.executor = executor;
    this.mostBytes = mostBytes;
  }

  /**
   * Reads nothing yet.
   *
   * @param hashed hears the body's SHA-256, where one was taken, before the spool is complete
   * @param failed hears why a body could not be received on another thread
   */
  public Upload open(
      Upload.Declared declared,
      InputStream body,
      Spool spool,
      Consumer<String> hashed,
      Consumer<RuntimeException> failed) {
    return new Upload(this, declared, body, spool, hashed, failed);
  }
}
