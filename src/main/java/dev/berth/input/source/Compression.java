package dev.berth.input.source;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;

/** What a text file is wrapped in. */
enum Compression {
  NONE,
  GZIP,
  ZSTD;

  /** Tells from the first bytes, given as Latin-1. */
  static Compression of(String head) {
    if (head.startsWith("\u001f\u008b")) {
      return GZIP;
    }
    // Parallel zstd starts with a frame that is to be skipped.
    return head.startsWith("(\u00b5/\u00fd") || head.startsWith("*M\u0018", 1) ? ZSTD : NONE;
  }

  InputStream unwrap(FileBytes file, Bounds bounds) throws IOException {
    return switch (this) {
      case NONE -> file.streamFrom(0);
      case GZIP -> new WholeGzip(file);
      case ZSTD -> new Unzstd(file, bounds.windows());
    };
  }

  Refusal damaged(IOException cause) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The "
            + name().toLowerCase(Locale.ROOT)
            + " data is damaged or cut short. Compress the file and send it again.",
        cause);
  }
}
