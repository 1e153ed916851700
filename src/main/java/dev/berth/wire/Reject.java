package dev.berth.wire;

import org.jspecify.annotations.Nullable;

/**
 * A row that was set aside.
 *
 * @param file the name of its file, in a load of several
 * @param text the row as the file gave it, cut if huge
 */
public record Reject(
    @Nullable String file, long line, @Nullable String column, String reason, String text) {}
