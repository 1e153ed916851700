package dev.berth.input.source;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** What a text file is wrapped in. */
enum Compression {
  NONE,
  GZIP,
  ZSTD;

  private static final int BUFFER_BYTES = 16 * 1024;

  /** Tells from the first bytes, given as Latin-1. */
  static Compression of(String head) {
    if (head.startsWith("\u001f\u008b")) {
      return GZIP;
    }
    // Parallel zstd starts with a frame that is to be skipped.
    return head.startsWith("(\u00b5/\u00fd") || head.startsWith("P*M\u0018") ? ZSTD : NONE;
  }

  InputStream unwrap(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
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
