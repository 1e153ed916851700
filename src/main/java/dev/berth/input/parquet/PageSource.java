package dev.berth.input.parquet;

import java.io.IOException;

/** The pages of one column in one row group, of which the latest is held in memory. */
interface PageSource {

  DecodedPage next() throws IOException;

  /** Whether the heap is short, and {@link SpilledPages} would hold much less of it. */
  boolean shouldSpill();

  /** Gives back the heap, once the last page has been read. */
  void release();
}
