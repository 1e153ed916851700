package dev.berth.wire;

/** Shortens text that may be of any length, and marks the cut. Lengths are in code points. */
public final class Ellipsis {
  private Ellipsis() {}

  public static String atEnd(String text, int most) {
    return fits(text, most) ? text : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }

  /** For a message, whose start has the cause and whose end has the remedy. */
  public static String inMiddle(String text, int most) {
    return fits(text, most)
        ? text
        : atEnd(text, most / 2) + text.substring(text.offsetByCodePoints(text.length(), -most / 2));
  }

  private static boolean fits(String text, int most) {
    return text.length() <= most || text.codePointCount(0, text.length()) <= most;
  }
}
