package dev.berth.load;

import dev.berth.database.Session;
import dev.berth.wire.Json;
import dev.berth.wire.Reject;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows that the latest pass over a file set aside, spooled as the NDJSON that the API serves.
 */
final class Rejects implements AutoCloseable {
  private static final byte[] NEWLINE = {'\n'};

  private final Path directory;
  private final AtomicLong count = new AtomicLong();
  private Spool spool;

  Rejects(Path directory) {
    this.directory = directory;
    this.spool = new Spool(directory);
  }

  void add(Reject reject) {
    byte[] line = Json.write(reject);
    spool.write(line, 0, line.length);
    spool.write(NEWLINE, 0, 1);
    count.incrementAndGet();
  }

  long count() {
    return count.get();
  }

  void clear() {
    spool.close();
    spool = new Spool(directory);
    count.set(0);
  }

  void store(Session session, Blobs blobs, String loadId) {
    if (count() > 0) {
      spool.complete();
      blobs.store(work -> work.accept(session), Blobs.Kind.REJECTS, loadId, spool);
    }
  }

  @Override
  public void close() {
    spool.close();
  }
}
