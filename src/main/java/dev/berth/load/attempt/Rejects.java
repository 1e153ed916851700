package dev.berth.load.attempt;

import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
import dev.berth.load.body.Slice;
import dev.berth.load.body.Spool;
import dev.berth.wire.Json;
import dev.berth.wire.Reject;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows that the latest pass over a table's files set aside, spooled as the NDJSON that the API
 * serves. An attempt's parts share the spool, since they are read one at a time.
 */
public final class Rejects {
  private static final byte[] NEWLINE = {'\n'};

  private final Spool spool;
  private final AtomicLong count = new AtomicLong();
  private long start;
  private long end;

  Rejects(Spool spool) {
    this.spool = spool;
  }

  public void add(Reject reject) {
    byte[] line = Json.write(reject);
    spool.write(line, 0, line.length);
    spool.write(NEWLINE, 0, 1);
    end = spool.written();
    count.incrementAndGet();
  }

  public long count() {
    return count.get();
  }

  /** A pass begins. */
  public void clear() {
    start = spool.written();
    end = start;
    count.set(0);
  }

  public void store(Session session, BlobStore blobs, String loadId) {
    if (count() > 0) {
      blobs.store(
          work -> work.accept(session),
          BlobStore.Content.REJECTS,
          loadId,
          new Slice(spool, start, end - start));
    }
  }
}
