package dev.berth.load.body;

import dev.berth.node.Deadline;
import dev.berth.node.Sha256;
import dev.berth.wire.Batch;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies a request's files into its payload, checking their size and their digests. */
public final class Upload implements AutoCloseable {
  /**
   * What a request says about its body.
   *
   * @param length negative if there is none
   * @param leastLength the same, less what a form may have around the file
   * @param needsHash whether its SHA-256 is wanted even if no digest names it
   */
  public record Declared(long length, long leastLength, List<Digest> digests, boolean needsHash) {}

  /** A body that ends within this much is received before its load starts. */
  private static final long HEAD = 2 * 1024 * 1024;

  /** A head that arrives in this time comes faster than a database takes rows. */
  private static final Duration FAST = Duration.ofMillis(100);

  /** How long the server's small reads are gathered for one write to the spool. */
  private static final Duration GATHERING = Duration.ofMillis(2);

  private static final int BUFFER = 128 * 1024;

  /** At most 200 MB a second, which still gains on any load. */
  private static final long PACED_NANOS_PER_BYTE = 5;

  private final Uploads uploads;
  private final Declared request;
  private final BodySource body;
  private final Payload payload;
  private final Spool spool;
  private final Consumer<String> hashed;
  private final List<SpooledFile> files = new ArrayList<>();

  /** By algorithm: those that the request declares, and the one that its key needs. */
  private final Map<String, MessageDigest> digests = new HashMap<>();

  private final byte[] buffer;
  private CompletableFuture<?> rest = CompletableFuture.completedFuture(null);
  private volatile boolean unwanted;
  private BodySource.@Nullable Incoming current;
  private long currentStart;

  Upload(
      Uploads uploads,
      Declared request,
      BodySource body,
      Payload payload,
      Consumer<String> hashed) {
    this.uploads = uploads;
    this.request = request;
    this.body = body;
    this.payload = payload;
    this.spool = payload.spool();
    this.hashed = hashed;
    if (request.needsHash()) {
      digests.put(Digest.SHA_256, Sha256.newDigest());
    }
    request.digests().forEach(each -> digests.computeIfAbsent(each.algorithm(), Upload::newDigest));
    long length = request.length();
    buffer = new byte[(int) (length < 0 ? BUFFER : Math.min(BUFFER, length + 1))];
    checkSize(request.leastLength());
  }

  /**
   * Receives the head of the body, and leaves the rest to another thread.
   *
   * @param failed hears why the rest could not be received
   * @return whether the load may start before the rest has come
   */
  public boolean start(Consumer<RuntimeException> failed) {
    Deadline fast = Deadline.after(FAST);
    if (receiveUpTo(HEAD)) {
      return false;
    }
    boolean oneFile = files.isEmpty();
    rest = CompletableFuture.runAsync(() -> receiveRest(failed), uploads.executor);
    // A damaged body should be named as that, not by the first value that the damage spoils.
    return !fast.passed() && request.digests().isEmpty() && oneFile;
  }

  /** Receives the whole body on this thread. */
  public void receiveAll() {
    receiveUpTo(Long.MAX_VALUE);
  }

  /** Returns once no thread reads the body: the server reuses its stream after the answer. */
  @Override
  public void close() {
    unwanted = true;
    rest.join();
  }

  private void receiveRest(Consumer<RuntimeException> failed) {
    try {
      receiveUpTo(Long.MAX_VALUE);
    } catch (RuntimeException e) {
      failed.accept(e);
    } catch (Error e) {
      failed.accept(new IllegalStateException(e));
    }
  }

  /** Says whether the body has ended. */
  private boolean receiveUpTo(long limit) {
    while (spool.written() < limit && !unwanted) {
      int count = current == null ? -1 : read(current.content());
      if (count < 0) {
        if (nextFile()) {
          continue;
        }
        finish();
        return true;
      }
      checkSize(spool.written() + count);
      for (MessageDigest digest : digests.values()) {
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

  /** Ends the current file, and says whether there is another. */
  private boolean nextFile() {
    if (current != null) {
      files.add(
          new SpooledFile(
              current.target(),
              current.name(),
              current.contentType(),
              currentStart,
              spool.written() - currentStart));
    }
    try {
      current = body.next();
    } catch (IOException | IllegalStateException e) {
      throw cutShort(e);
    }
    currentStart = spool.written();
    if (current != null && payload.begin(current.name()) > Batch.MOST_FILES) {
      throw new Refusal(
          Code.TOO_LARGE,
          "A request may have %s files. Nothing was loaded. Join some of them."
              .formatted(Batch.MOST_FILES));
    }
    return current != null;
  }

  private int read(InputStream file) {
    try {
      Deadline gathering = Deadline.after(GATHERING);
      int filled = 0;
      do {
        int count = file.read(buffer, filled, buffer.length - filled);
        if (count < 0) {
          return filled > 0 ? filled : -1;
        }
        filled += count;
      } while (filled < buffer.length && !gathering.passed());
      return filled;
    } catch (IOException | IllegalStateException e) {
      throw cutShort(e);
    }
  }

  private void finish() {
    // A form shows by its closing boundary that it is whole.
    if (request.leastLength() == request.length() && spool.written() < request.length()) {
      throw cutShort(null);
    }
    Map<String, String> found = new HashMap<>();
    digests.forEach((name, digest) -> found.put(name, HexFormat.of().formatHex(digest.digest())));
    for (Digest declared : request.digests()) {
      if (!declared.hex().equals(found.get(declared.algorithm()))) {
        throw new Refusal(
            Code.BAD_REQUEST,
            "The file does not match its %s. Nothing was loaded. Send it again, with the digest of the bytes that are sent: after any compression, and without any form around them."
                .formatted(declared.header()));
      }
    }
    payload.setFiles(files);
    String sha256 = found.get(Digest.SHA_256);
    if (sha256 != null) {
      hashed.accept(sha256);
    }
    spool.complete();
  }

  private static MessageDigest newDigest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new Refusal(
          Code.BAD_REQUEST, "This server cannot check " + algorithm + ". Send a SHA-256.", e);
    }
  }

  private Refusal cutShort(@Nullable Exception cause) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The upload was cut short or fell silent after %s bytes. Nothing was loaded. Send the file again."
            .formatted(spool.written()),
        cause);
  }

  private void checkSize(long bytes) {
    if (bytes > uploads.mostBytes) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The file is larger than %s bytes. Split it, or raise berth.limits.file."
              .formatted(uploads.mostBytes));
    }
  }
}
