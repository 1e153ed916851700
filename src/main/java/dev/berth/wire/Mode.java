package dev.berth.wire;

import java.util.Locale;

/** What a load does with its rows. */
public enum Mode {
  APPEND,
  REPLACE,
  UPSERT,
  DELETE;

  /** Whether rows are matched to the table's by a key. */
  public boolean keyed() {
    return this == UPSERT || this == DELETE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
