package dev.berth.access;

import org.jspecify.annotations.Nullable;

/** Who sent a load, and whether they may create tables and add or widen columns. */
public record Sender(@Nullable String tokenName, boolean mayAlter) {}
