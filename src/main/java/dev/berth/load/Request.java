package dev.berth.load;

import dev.berth.table.TableName;
import dev.berth.wire.Options;
import org.jspecify.annotations.Nullable;

/**
 * A load as it was asked for.
 *
 * @param table in the caller's spelling, from {@link Tables#named}
 * @param length the body's declared size; negative if there is none
 * @param sha256 the body's declared digest, in hex
 */
public record Request(
    TableName table,
    Options options,
    Sender sender,
    @Nullable String contentType,
    long length,
    @Nullable String idempotencyKey,
    @Nullable String sha256) {}
