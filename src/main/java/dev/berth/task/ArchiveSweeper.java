package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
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

  /** Parts are up to a megabyte each. */
  private static final int PARTS_PER_BATCH = 32;

  private final Database database;
  private final BlobStore blobs;
  private final Housekeeping housekeeping;
  private final Leftovers leftovers;
  private final Path spoolDirectory;

  public ArchiveSweeper(
      Database database,
      BlobStore blobs,
      Housekeeping housekeeping,
      Leftovers leftovers,
      Path spoolDirectory) {
    this.database = database;
    this.blobs = blobs;
    this.housekeeping = housekeeping;
    this.leftovers = leftovers;
    this.spoolDirectory = spoolDirectory;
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
    List<BlobStore.SpentPart> parts = spentParts(session);
    for (BlobStore.SpentPart part : parts) {
      if (housekeeping.isStopping()) {
        return false;
      }
      blobs.delete(session, part);
    }
    return !parts.isEmpty();
  }

  private List<BlobStore.SpentPart> spentParts(Session session) {
    return blobs.spentParts(session, PARTS_PER_BATCH);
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
