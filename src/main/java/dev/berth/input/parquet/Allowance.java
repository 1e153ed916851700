package dev.berth.input.parquet;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedHeap;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** The heap and the decoded bytes that one pass has used, held to their limits. */
final class Allowance implements AutoCloseable {
  private final Bounds bounds;
  private final SharedHeap.Claim claim;
  private long held;
  private long decoded;

  Allowance(Bounds bounds) {
    this.bounds = bounds;
    this.claim = bounds.heap().claim();
  }

  /** Accounts for bytes that are about to be allocated. */
  void take(long bytes) {
    held += bytes;
    if (held > bounds.heap().largestClaim()) {
      throw new Refusal(
          Code.TOO_LARGE,
          "Reading this Parquet file takes its footer and a page and dictionary of every column at"
              + " once, which is more than the limit of "
              + bounds.heap().largestClaim()
              + " bytes. Write it with smaller pages or fewer columns, or as several files.");
    }
    claim.cover(held);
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
