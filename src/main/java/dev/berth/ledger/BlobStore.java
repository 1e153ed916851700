package dev.berth.ledger;

import com.github.luben.zstd.Zstd;
import dev.berth.database.Dialect;
import dev.berth.database.Pool;
import dev.berth.database.Session;
import dev.berth.input.Body;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Bytes that belong to a load, kept in the database in compressed parts for any node to read. */
public final class BlobStore {
  /** What the bytes are. */
  public enum Content {
    BODY,
    REJECTS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Lends a session for one statement: a pool, or a load's own transaction. */
  @FunctionalInterface
  public interface Lender {
    void run(Consumer<Session> work);
  }

  /** A part of a body that no load needs any more. */
  public record SpentPart(String loadId, int number) {}

  /** A body is stored before its record, so one without a record may still be arriving. */
  private static final Duration UNCLAIMED = Duration.ofDays(1);

  static final int PART = 1024 * 1024;
  private static final int FASTEST = 1;

  /** The number of the part that lists the files of a body. It comes and goes with the others. */
  private static final int MANIFEST = -1;

  private static final String SELECT =
      "select data from berth_blob where kind = ? and load_id = ? and part = ?";

  private final Dialect dialect;
  private final String insert;

  public BlobStore(Dialect dialect) {
    this.dialect = dialect;
    insert =
        "insert into berth_blob (kind, load_id, part, data, created_at) values (?, ?, ?, ?, %s)"
            .formatted(dialect.clock());
  }

  public void store(Lender lender, Content kind, String loadId, Body body) {
    long size = body.size();
    for (int part = 0; (long) part * PART < size; part++) {
      int number = part;
      dialect.checkRoom(Math.min(PART, size));
      // Packed only once a session is lent, so that the pool also bounds the memory.
      lender.run(s -> s.update(insert, kind.toString(), loadId, number, pack(body, number)));
    }
  }

  public void storeManifest(Session session, String loadId, byte[] manifest) {
    session.update(
        insert, Content.BODY.toString(), loadId, MANIFEST, Zstd.compress(manifest, FASTEST));
  }

  public Optional<byte[]> manifest(Session session, String loadId) {
    return part(session, Content.BODY, loadId, MANIFEST).map(BlobStore::unpack);
  }

  /** Lets the sweeper remove a body that will get no record, without its usual day's wait. */
  public void abandonBody(Session session, String loadId) {
    session.update(
        "update berth_blob set created_at = 0 where kind = 'body' and load_id = ?", loadId);
  }

  public List<SpentPart> spentParts(Session session, int limit) {
    return session.query(
        """
        select b.load_id, b.part from berth_blob b left join berth_load l on l.id = b.load_id
        where b.kind = 'body' and (l.finished_at is not null or l.id is null and b.created_at < %s - %s)
        limit %s"""
            .formatted(dialect.clock(), UNCLAIMED.toMillis(), limit),
        row -> new SpentPart(row.getString(1), row.getInt(2)));
  }

  public void delete(Session session, SpentPart part) {
    session.update(
        "delete from berth_blob where kind = 'body' and load_id = ? and part = ?",
        part.loadId(),
        part.number());
  }

  /** The parts in order, each fetched when it is asked for, with no connection held in between. */
  public Iterable<byte[]> parts(Pool pool, Content kind, String loadId) {
    return () ->
        Stream.iterate(0, part -> part + 1)
            .map(part -> pool.get(session -> part(session, kind, loadId, part)))
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .map(BlobStore::unpack)
            .iterator();
  }

  private static Optional<byte[]> part(Session session, Content kind, String loadId, int number) {
    return session.first(SELECT, row -> row.getBytes(1), kind.toString(), loadId, number);
  }

  private static byte[] unpack(byte[] packed) {
    return Zstd.decompress(packed, (int) Zstd.getFrameContentSize(packed));
  }

  private static byte[] pack(Body body, int part) {
    long start = (long) part * PART;
    byte[] bytes = new byte[(int) Math.min(PART, body.size() - start)];
    for (int filled = 0; filled < bytes.length; ) {
      filled += body.read(start + filled, bytes, filled, bytes.length - filled);
    }
    return Zstd.compress(bytes, FASTEST);
  }
}
