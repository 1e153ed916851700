package dev.berth.load;

import dev.berth.table.TableName;
import dev.berth.wire.IdempotencyKey;
import dev.berth.wire.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load as it was asked for.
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
    List<Digest> digests) {}
