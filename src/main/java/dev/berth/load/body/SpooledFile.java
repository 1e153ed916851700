package dev.berth.load.body;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one of a request's files lies in its spool.
 *
 * @param target the table that it is for, in a batch
 * @param name null for a file that is the body itself
 */
public record SpooledFile(
    String target, @Nullable String name, @Nullable String contentType, long offset, long length) {

  /** The files of a background load, as they are stored beside their bytes. */
  public record Manifest(List<SpooledFile> files) {}

  public SpooledFile withTarget(String table) {
    return new SpooledFile(table, name, contentType, offset, length);
  }
}
