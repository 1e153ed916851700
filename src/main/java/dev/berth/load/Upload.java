package dev.berth.load;

import dev.berth.node.Deadline;
import dev.berth.node.Sha256;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Copies a request's body into its job's spool, checking its size and its digest. */
final class Upload implements AutoCloseable {
  /** A body that ends within this much is received before its load starts. */
  private static final long HEAD = 2 * 1024 * 1024;

  /** A head that arrives in this time comes faster than a database takes rows. */
  private static final Duration BRISK = Duration.ofMillis(100);

  private static final int BUFFER = 128 * 1024;

  /** At most 200 MB a second, which still gains on any load. */
  private static final long PACED_NANOS_PER_BYTE = 5;

  private final Request request;
  private final InputStream body;
  private final Job job;
  private final long mostBytes;
  private final @Nullable MessageDigest digest;
  private final byte[] buffer;
  private CompletableFuture<?> rest = CompletableFuture.completedFuture(null);
  private volatile boolean unwanted;

  Upload(Request request, InputStream body, Job job, long mostBytes) {
    this.request = request;
    this.body = body;
    this.job = job;
    this.mostBytes = mostBytes;
    digest = job.order().keyHash() != null || request.sha256() != null ? Sha256.newDigest() : null;
    long length = request.length();
    buffer = new byte[(int) (length < 0 ? BUFFER : Math.min(BUFFER, length + 1))];
    checkSize(length);
  }

  /**
   * Receives the head of the body, and leaves the rest to another thread.
   *
   * @return whether the load may start before the rest has come
   */
  boolean start(Executor executor) {
    Deadline brisk = Deadline.after(BRISK);
    if (receiveUpTo(HEAD)) {
      return false;
    }
    rest = CompletableFuture.runAsync(this::receiveRest, executor);
    // A damaged body should be named as that, not by the first value that the damage spoils.
    return !brisk.passed() && request.sha256() == null;
  }

  /** Returns once no thread reads the body: the server reuses its stream after the answer. */
  @Override
  public void close() {
    unwanted = true;
    rest.join();
  }

  private void receiveRest() {
    try {
      receiveUpTo(Long.MAX_VALUE);
    } catch (RuntimeException e) {
      job.abort(e);
    } catch (Error e) {
      job.abort(new IllegalStateException(e));
    }
  }

  /** Says whether the body has ended. */
  private boolean receiveUpTo(long limit) {
    Spool spool = job.spool();
    while (spool.written() < limit && !unwanted) {
      int count = read();
      if (count < 0) {
        finish();
        return true;
      }
      checkSize(spool.written() + count);
      if (digest != null) {
        digest.update(buffer, 0, count);
      }
      spool.write(buffer, 0, count);
      if (spool.isFarAhead()) {
        // Received in one burst, a body takes the processors from its own load at first, and
        // leaves them idle later, while the load waits for the database.
        LockSupport.parkNanos(count * PACED_NANOS_PER_BYTE);
      }
    }
    return false;
  }

  private int read() {
    try {
      return body.read(buffer);
    } catch (IOException | IllegalStateException e) {
      throw cutShort(e);
    }
  }

  private void finish() {
    if (job.spool().written() < request.length()) {
      throw cutShort(null);
    }
    if (digest != null) {
      String sha256 = HexFormat.of().formatHex(digest.digest());
      if (request.sha256() != null && !request.sha256().equals(sha256)) {
        throw new Refusal(
            Code.BAD_REQUEST,
            "The body does not match its Content-Digest, so it was damaged on the way."
                + " Nothing was loaded. Send it again.");
      }
      job.setFingerprint(Keys.fingerprint(job.order(), sha256));
    }
    job.spool().complete();
  }

  private Refusal cutShort(@Nullable Exception cause) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The upload was cut short or fell silent after %s bytes. Nothing was loaded. Send the file again."
            .formatted(job.spool().written()),
        cause);
  }

  private void checkSize(long bytes) {
    if (bytes > mostBytes) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The file is larger than %s bytes. Split it, or raise berth.limits.file."
              .formatted(mostBytes));
    }
  }
}
