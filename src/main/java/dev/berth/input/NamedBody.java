package dev.berth.input;

import org.jspecify.annotations.Nullable;

/** One of a load's files, with what its sender said about it. */
public record NamedBody(@Nullable String name, @Nullable String contentType, Body body) {}
