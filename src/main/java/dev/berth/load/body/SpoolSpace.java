package dev.berth.load.body;

import dev.berth.node.FairShare;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The disk that spools may fill. Some of it always stays free, for the embedded database and the
 * logs beside them, and each token gets a {@link FairShare} of the rest.
 */
public final class SpoolSpace {
  /** Or a quarter of a disk that is smaller than four times this. */
  private static final long RESERVE = 64 * 1024 * 1024;

  private final Path directory;
  private final FairShare share;
  private final Map<@Nullable String, Long> held = new HashMap<>();

  public SpoolSpace(Path directory, FairShare share) {
    this.directory = directory;
    this.share = share;
  }

  Path newFile() {
    return directory.resolve(UUID.randomUUID() + ".spool");
  }

  /** To be called just before the bytes are written, since it goes by what the disk has free. */
  synchronized void claim(@Nullable String token, long bytes) throws IOException {
    File disk = directory.toFile();
    if (!disk.isDirectory()) {
      Files.createDirectories(directory);
    }
    long free = disk.getUsableSpace() - Math.min(RESERVE, disk.getTotalSpace() / 4);
    if (!share.allows(token, held.getOrDefault(token, 0L), bytes, free)) {
      throw new IOException(
          free < bytes ? "the disk is nearly full" : "this token has its share of the disk");
    }
    held.merge(token, bytes, Long::sum);
  }

  synchronized void release(@Nullable String token, long bytes) {
    held.computeIfPresent(token, (name, total) -> total > bytes ? total - bytes : null);
  }
}
