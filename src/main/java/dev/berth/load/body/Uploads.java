package dev.berth.load.body;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The payloads on this node, and the uploads that fill them. */
public final class Uploads {
  /** Freeing a spool takes a millisecond for every 10 MB, which no caller need wait for. */
  private static final long LARGE_BYTES = 16 * 1024 * 1024;

  final Executor executor;
  final long mostBytes;
  private final SpoolSpace space;
  private final Set<Payload> payloads = ConcurrentHashMap.newKeySet();

  public Uploads(SpoolSpace space, Executor executor, long mostBytes) {
    this.space = space;
    this.executor = executor;
    this.mostBytes = mostBytes;
  }

  /** An empty payload, on a token's share of the disk. {@code length} is negative if unknown. */
  public Payload newPayload(@Nullable String token, long length) {
    Payload payload = new Payload(new Spool(space, token), length, this::free);
    payloads.add(payload);
    return payload;
  }

  /**
   * Reads nothing yet.
   *
   * @param hashed hears the files' SHA-256, where one was taken, before the spool is complete
   */
  public Upload open(
      Upload.Declared declared, BodySource body, Payload payload, Consumer<String> hashed) {
    return new Upload(this, declared, body, payload, hashed);
  }

  /** Ends the uploads of batches too, which have no attempt to cancel until they have arrived. */
  public void abortAll(RuntimeException reason) {
    payloads.forEach(payload -> payload.spool().fail(reason));
  }

  private void free(Payload payload) {
    payloads.remove(payload);
    Spool spool = payload.spool();
    if (spool.written() < LARGE_BYTES) {
      spool.close();
      return;
    }
    try {
      executor.execute(spool::close);
    } catch (RejectedExecutionException stopping) {
      spool.close();
    }
  }
}
