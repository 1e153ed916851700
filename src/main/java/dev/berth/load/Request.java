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
 * @param digests what the body is declared to hash to
 */
public record Request(
    TableName table,
    Options options,
    Sender sender,
    @Nullable String contentType,
    long length,
    @Nullable IdempotencyKey key,
    List<Digest> digests) {}
