package dev.berth.input.source;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** The limits on one file, each with its refusal, and the heap that reading it may draw on. */
public record Bounds(long fileBytes, int rowBytes, int columns, int jsonDepth, SharedHeap heap) {

  public void checkFile(long bytes) {
    if (bytes > fileBytes) {
      throw new Refusal(
          Code.TOO_LARGE,
          "The file holds more than "
              + fileBytes
              + " bytes once decompressed, which is the limit. Split it into several loads.");
    }
  }

  public Refusal rowTooLong(long line) {
    return tooLarge(
        line,
        "is longer than the limit of "
            + rowBytes
            + " bytes. Look there for a quote that is never closed, or shorten the row.");
  }

  public Refusal tooManyColumns(long line) {
    return tooLarge(
        line, "brings the file past the limit of " + columns + " columns. Send fewer columns.");
  }

  public Refusal tooDeep(long line) {
    return tooLarge(line, "is nested deeper than the limit of " + jsonDepth + ". Flatten it.");
  }

  private static Refusal tooLarge(long line, String finding) {
    return Refusal.ofRow(Code.TOO_LARGE, line, finding);
  }
}
