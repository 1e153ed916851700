package dev.berth.lease;

import java.time.Instant;

/** A live lease. */
public record Holder(Grant grant, Instant expiresAt) {}
