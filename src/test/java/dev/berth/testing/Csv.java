package dev.berth.testing;

/** Files for tests. */
public final class Csv {
  private Csv() {}

  /** A header {@code id,note} and so many rows, numbered on from {@code first}. */
  public static String rows(long first, int count) {
    StringBuilder file = new StringBuilder("id,note\n");
    for (long id = first; id < first + count; id++) {
      file.append(id).append(",row number ").append(id).append(" of a file\n");
    }
    return file.toString();
  }
}
