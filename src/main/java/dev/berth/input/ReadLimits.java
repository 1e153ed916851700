package dev.berth.input;

/**
 * The bounds on a file. Passing one is {@code TOO_LARGE}.
 *
 * @param fileBytes the size after decompression
 */
public record ReadLimits(long fileBytes, int rowBytes, int columns, int jsonDepth) {}
