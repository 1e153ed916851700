package dev.berth.load.attempt;

import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
import dev.berth.load.body.Spool;
import dev.berth.wire.Json;
import dev.berth.wire.Reject;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The rows that the latest pass over a file set aside, spooled as the NDJSON that the API serves.
 */
public final class Rejects implements AutoCloseable {
  private static final byte[] NEWLINE = {'\n'};

  private final Supplier<Spool> spools;
  private final AtomicLong count = new AtomicLong();
  private Spool spool;

  Rejects(Supplier<Spool> spools) {
    this.spools = spools;
    this.spool = spools.get();
  }

  public void add(Reject reject) {
    byte[] line = Json.write(reject);
    spool.write(line, 0, line.length);
    spool.write(NEWLINE, 0, 1);
    count.incrementAndGet();
  }

  public long count() {
    return count.get();
  }

  public void clear() {
    spool.close();
    spool = spools.get();
    count.set(0);
  }

  public void store(Session session, BlobStore blobs, String loadId) {
    if (count() > 0) {
      spool.complete();
      blobs.store(work -> work.accept(session), BlobStore.Kind.REJECTS, loadId, spool);
    }
  }

  @Override
  public void close() {
    spool.close();
  }
}
