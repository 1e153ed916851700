package dev.berth.input.json;

import org.jspecify.annotations.Nullable;

/**
 * How a JSON file is to be read.
 *
 * @param records a JSON Pointer to the rows in each document, if that is given
 * @param ndjson whether a lone object is a row whatever it holds
 */
public record JsonOptions(@Nullable String records, boolean flatten, boolean ndjson) {

  /** Whether an option is given that no other format can follow. */
  public boolean reshapes() {
    return records != null || flatten;
  }

  public JsonOptions asNdjson() {
    return new JsonOptions(records, flatten, true);
  }
}
