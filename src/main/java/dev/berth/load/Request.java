package dev.berth.load;

import dev.berth.access.Sender;
import dev.berth.ledger.LoadKey;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.body.Digest;
import dev.berth.table.TableName;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Mode;
import dev.berth.wire.Options;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request to load, without its body.
 *
 * @param table in the caller's spelling, from {@link Tables#named}
 * @param length the body's declared size; negative if there is none
 * @param leastLength the same, less what a form may have around the file
 * @param digests what the file is declared to hash to
 */
public record Request(
    TableName table,
    Options options,
    Sender sender,
    @Nullable String contentType,
    long length,
    long leastLength,
    @Nullable IdempotencyKey key,
    List<Digest> digests) {

  /** How a content key starts. The file's digest follows in hex. */
  static final String CONTENT_KEY = "sha256-";

  /** Below this, asking whether the table is busy costs more than the upload that it might save. */
  private static final long LARGE_BYTES = 1024 * 1024;

  public boolean isLarge() {
    return length < 0 || length > LARGE_BYTES;
  }

  /** The digest that the key stands for, if it is a content key. */
  Optional<String> contentKey() {
    if (key == null || options.mode() != Mode.APPEND || options.dryRun()) {
      return Optional.empty();
    }
    return digests.stream()
        .filter(digest -> digest.algorithm().equals(Digest.SHA_256))
        .map(Digest::hex)
        .filter(hex -> key.key().equals(CONTENT_KEY + hex))
        .findFirst();
  }

  /** A new load of this request, into the table as the database spells it. */
  LoadSpec toSpec(TableName resolved, String label, boolean background) {
    // A dry run commits nothing, so it neither takes a key nor repeats a load.
    LoadKey hashed =
        key == null || options.dryRun()
            ? LoadKey.NONE
            : LoadKey.of(key, resolved, sender, contentKey().isPresent());
    String id = UUID.randomUUID().toString();
    return new LoadSpec(
        id,
        null,
        resolved,
        label,
        options,
        contentType,
        sender,
        hashed,
        background,
        LoadRecord.now());
  }
}
