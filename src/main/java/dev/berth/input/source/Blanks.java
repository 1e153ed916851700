package dev.berth.input.source;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;

/**
 * Limits what one pass skips between rows. A few kilobytes of compressed text can hold gigabytes of
 * blank lines, which cost time and load nothing. In plain text they cost the sender as much.
 */
public final class Blanks {
  /** Spreadsheets export up to a million empty rows, with a separator for every column. */
  private static final long ALLOWED_BYTES = 64 << 20;

  private final long allowed;

  /** The blank bytes so far, less those of rows. */
  private long excess;

  public Blanks(Text text) {
    allowed = text.isExpanded() ? ALLOWED_BYTES : Long.MAX_VALUE;
  }

  public void countRow(long bytes) {
    excess -= bytes;
  }

  public void countBlank(long bytes, long line) {
    excess += bytes;
    if (excess > allowed) {
      throw new Refusal(
              Code.TOO_LARGE,
              "By line %s the compressed file has %s MiB more of blank lines and spaces than of rows, which is the limit. Remove them."
                  .formatted(line, allowed >> 20))
          .atLine(line);
    }
  }
}
