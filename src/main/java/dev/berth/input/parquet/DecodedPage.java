package dev.berth.input.parquet;

import java.io.IOException;

/**
 * A decompressed page, ready to be read.
 *
 * @param size its entries, nulls included: each has a level of either kind
 */
record DecodedPage(int size, Levels repetitions, Levels definitions, Values values) {

  /** The levels of one kind, one after another. */
  interface Levels {
    int next() throws IOException;
  }
}
