package dev.berth.database;

/** The numbers that an identity column's sequence can give, and the last that it gave. */
public record IdentityRange(long first, long last, long current) {}
