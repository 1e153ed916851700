package dev.berth.input.parquet;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;

/** A Parquet file contradicts itself or its format. The message completes "The file …". */
final class Damage extends IOException {

  Damage(String finding) {
    super(finding);
  }

  static void unless(boolean sound, String finding) throws Damage {
    if (!sound) {
      throw new Damage(finding);
    }
  }

  /** The refusal for any failure to decode. Where the body failed, its reader reports that. */
  static Refusal refusal(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        return refusal;
      }
      if (cause instanceof Damage) {
        return malformed(String.valueOf(cause.getMessage()), failure);
      }
    }
    return malformed("holds data that cannot be decoded", failure);
  }

  private static Refusal malformed(String finding, Exception failure) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The Parquet file " + finding + ". It is damaged or cut short: export and send it again.",
        failure);
  }
}
