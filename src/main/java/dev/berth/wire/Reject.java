package dev.berth.wire;

import org.jspecify.annotations.Nullable;

/** A row that was set aside; {@code text} is the row as the file gave it, cut if huge. */
public record Reject(long line, @Nullable String column, String reason, String text) {}
