package dev.berth.wire;

import org.jspecify.annotations.Nullable;

/**
 * An RFC 9457 problem.
 *
 * @param code the name of a {@link Code}; text, so that a client outlives a server's new codes
 * @param detail the cause and the remedy
 * @param table in a batch, the table whose load failed
 * @param file the name of the file at fault, if it came in a form or an archive
 * @param line the physical line on which the row starts, from 1
 * @param loadId the record of the failed load or batch, where one was kept
 */
public record Problem(
    String title,
    int status,
    String code,
    String detail,
    @Nullable String table,
    @Nullable String file,
    @Nullable Long line,
    @Nullable String column,
    @Nullable String loadId) {

  public static final String MEDIA_TYPE = "application/problem+json";
}
