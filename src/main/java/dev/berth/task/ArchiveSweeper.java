package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Removes what loads no longer need: stored bodies, spool files, and what crashes left. */
public final class ArchiveSweeper {
  public static final Duration PERIOD = Duration.ofSeconds(2);

  /** A body is stored before its record, so one without a record may still be arriving. */
  private static final Duration UNCLAIMED = Duration.ofDays(1);

  /** Parts are up to a megabyte each. */
  private static final int PARTS_PER_BATCH = 32;

  private record Part(String loadId, int number) {}

  private final Database database;
  private final Housekeeping housekeeping;
  private final Leftovers leftovers;
  private final Path spoolDirectory;
  private final String spentParts;

  public ArchiveSweeper(
      Database database, Housekeeping housekeeping, Leftovers leftovers, Path spoolDirectory) {
    this.database = database;
    this.housekeeping = housekeeping;
    this.leftovers = leftovers;
    this.spoolDirectory = spoolDirectory;
    spentParts =
        """
        select b.load_id, b.part from berth_blob b left join berth_load l on l.id = b.load_id
        where b.kind = 'body' and (l.finished_at is not null or l.id is null and b.created_at < %s - %s)
        limit %s"""
            .formatted(database.dialect().clock(), UNCLAIMED.toMillis(), PARTS_PER_BATCH);
  }

  public void sweep() {
    sweepSpool();
    leftovers.settleHiddenTables(housekeeping::isStopping);
    leftovers.failOrphans();
    if (!database.control().get(this::spentParts).isEmpty()) {
      housekeeping.exclusively("archive sweeper", () -> database.control().get(this::removeBodies));
    }
  }

  private boolean removeBodies(Session session) {
    List<Part> parts = spentParts(session);
    for (Part part : parts) {
      if (housekeeping.isStopping()) {
        return false;
      }
      session.update(
          "delete from berth_blob where kind = 'body' and load_id = ? and part = ?",
          part.loadId(),
          part.number());
    }
    return !parts.isEmpty();
  }

  private List<Part> spentParts(Session session) {
    return session.query(spentParts, row -> new Part(row.getString(1), row.getInt(2)));
  }

  /** A spool file loses its name as it is opened, so one that still has a name is a leftover. */
  private void sweepSpool() {
    if (!Files.isDirectory(spoolDirectory)) {
      return;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(spoolDirectory, "*.spool")) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
