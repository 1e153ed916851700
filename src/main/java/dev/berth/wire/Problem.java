package dev.berth.wire;

import org.jspecify.annotations.Nullable;

/**
 * An RFC 9457 problem.
 *
 * @param code the name of a {@link Code}; text, so that a client outlives a server's new codes
 * @param detail the cause and the remedy
 * @param line the physical line on which the row starts, from 1
 * @param loadId the failed load's record, where one was kept
 */
public record Problem(
    String title,
    int status,
    String code,
    String detail,
    @Nullable Long line,
    @Nullable String column,
    @Nullable String loadId) {

  public static final String MEDIA_TYPE = "application/problem+json";
}
