package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** The heap and the decoded bytes that one pass has used, held to their limits. */
final class DecodingBudget implements AutoCloseable {
  private final Bounds bounds;
  private final SharedMemory.Claim claim;
  private long held;
  private long decoded;

  DecodingBudget(Bounds bounds) {
    this.bounds = bounds;
    this.claim = bounds.heap().claim();
  }

  /** Accounts for bytes that are about to be allocated. */
  void take(long bytes) {
    held += bytes;
    if (held > bounds.heap().largestClaim()) {
      throw new Refusal(
          Code.TOO_LARGE,
          "Reading this Parquet file takes its footer and a page with its dictionary at once, which"
              + " is more than the limit of "
              + bounds.heap().largestClaim()
              + " bytes. Write it with smaller pages or fewer columns, or as several files.");
    }
    claim.cover(held);
  }

  /** Accounts for bytes that are soon garbage. Claims only grow, so the room lasts. */
  void makeRoom(long bytes) {
    take(bytes);
    giveBack(bytes);
  }

  /** Whether what is left should be kept for small pages, and for decoding one column at a time. */
  boolean isShort() {
    return held > bounds.heap().largestClaim() / 2;
  }

  void giveBack(long bytes) {
    held -= bytes;
  }

  /** Accounts for the size of a row once decoded. */
  void countDecoded(long bytes) {
    decoded += bytes;
    bounds.checkFile(decoded);
  }

  @Override
  public void close() {
    claim.close();
  }
}
