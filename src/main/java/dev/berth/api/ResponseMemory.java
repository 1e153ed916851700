package dev.berth.api;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Limits the heap held by responses that slow clients have not read yet. */
final class ResponseMemory {
  /** A response up to this size needs no reservation. */
  private static final int FREE_BYTES = 128 * 1024;

  private final Semaphore bytes;

  ResponseMemory(long limit) {
    bytes = new Semaphore((int) Math.min(Integer.MAX_VALUE, limit));
  }

  Reservation reservation() {
    return new Reservation();
  }

  /** The memory reserved for one response, until it has been sent. */
  final class Reservation implements AutoCloseable {
    private int held;

    private Reservation() {}

    /**
     * Reserves memory for a response, or throws if there is none. Call it before giving back the
     * connection that the answer was read from, so that the pool also bounds how many are being
     * built.
     */
    byte[] hold(byte[] answer) {
      int wanted = Math.max(0, answer.length - FREE_BYTES);
      if (!bytes.tryAcquire(wanted)) {
        throw new Refusal(
                Code.OVERLOADED,
                "This node is sending all the large answers it has room for. Try again, or ask for less with limit.")
            .retryAfter(Duration.ofSeconds(2));
      }
      held += wanted;
      return answer;
    }

    @Override
    public void close() {
      bytes.release(held);
      held = 0;
    }
  }
}
