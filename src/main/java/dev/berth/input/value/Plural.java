package dev.berth.input.value;

/** Counts for messages. */
public final class Plural {
  private Plural() {}

  /** A count with a noun that takes an s: "1 row", "2 rows". */
  public static String of(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
