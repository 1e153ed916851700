package dev.berth.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One load, as the API reports it. Times are ISO 8601 instants.
 *
 * @param batch the id of the {@link Batch} that it belongs to
 * @param mode the name of a {@link Mode}; text, so that a load in a later mode can be shown
 * @param bytes the size of the body, or what has arrived of it
 * @param bytesRead how much of the body has been read into the table: the progress
 * @param tokenName the name of the token that sent it
 * @param preview the first rows of a dry run, in the order of {@code columns}
 * @param error why it failed, or why the last attempt of a queued load did
 */
public record Load(
    String id,
    @Nullable String batch,
    String table,
    String mode,
    Status status,
    boolean replayed,
    boolean dryRun,
    int attempts,
    long rowsRead,
    long rowsLoaded,
    long rowsRejected,
    long bytes,
    long bytesRead,
    boolean tableCreated,
    @Nullable String fileName,
    @Nullable String tokenName,
    String createdAt,
    @Nullable String finishedAt,
    List<Column> columns,
    List<String> notes,
    @Nullable List<List<@Nullable String>> preview,
    @Nullable Problem error) {

  public Load withError(Problem other) {
    return new Load(
        id,
        batch,
        table,
        mode,
        status,
        replayed,
        dryRun,
        attempts,
        rowsRead,
        rowsLoaded,
        rowsRejected,
        bytes,
        bytesRead,
        tableCreated,
        fileName,
        tokenName,
        createdAt,
        finishedAt,
        columns,
        notes,
        preview,
        other);
  }

  /** A column that the load filled, and its heading in the file. */
  public record Column(String name, String type, String source) {}

  /** A page of the history; {@code next} is the {@code after} parameter of the following one. */
  public record Page(List<Load> loads, @Nullable String next) {
    /** The size at which a page of any list ends, whatever its limit. It has at least one item. */
    public static final int MOST_BYTES = 1_000_000;
  }
}
