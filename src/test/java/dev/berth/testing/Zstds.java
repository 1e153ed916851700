package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;

/** Small zstd files that hold much text, as a pipe through zstd would make them. */
public final class Zstds {
  private final ByteArrayOutputStream file = new ByteArrayOutputStream();

  /** Adds a frame with the default window. */
  public Zstds add(String text) {
    return add(21, text, 1);
  }

  /** Adds a frame that repeats a text. */
  public Zstds add(int windowLog, String text, int times) {
    byte[] bytes = text.getBytes(UTF_8);
    return unchecked(
        () -> {
          try (ZstdOutputStream out = new ZstdOutputStream(file, 1).setWindowLog(windowLog)) {
            out.flush();
            for (int i = 0; i < times; i++) {
              out.write(bytes);
            }
          }
          return this;
        });
  }

  public Zstds addSkippableFrames(int count) {
    for (int i = 0; i < count; i++) {
      file.writeBytes(new byte[] {0x5A, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 7});
    }
    return this;
  }

  public byte[] bytes() {
    return file.toByteArray();
  }
}
