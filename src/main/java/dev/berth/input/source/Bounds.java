package dev.berth.input.source;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/** The limits on one file, each with its refusal, and the memory that reading it may draw on. */
public record Bounds(
    long fileBytes,
    int rowBytes,
    int columns,
    int jsonDepth,
    SharedMemory heap,
    SharedMemory windows) {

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

  public Refusal gapTooLong(long line) {
    return new Refusal(
            Code.TOO_LARGE,
            "After line %s come more than %s bytes without a row, which is the limit. Remove the blank lines and spaces."
                .formatted(line, rowBytes))
        .atLine(line);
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
