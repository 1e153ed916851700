package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Refusal;
import java.util.Arrays;
import java.util.Random;

/** Random damage to a file. */
final class Mutations {
  private static final byte[] TROUBLE =
      "\"\n\r,;\0{}[]:\\e9-\u007f\u0080\u00ff".getBytes(ISO_8859_1);

  private Mutations() {}

  static byte[] of(byte[] file, Random random) {
    byte[] damaged = file.clone();
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      int at = random.nextInt(damaged.length);
      switch (random.nextInt(8)) {
        case 0 -> damaged = Arrays.copyOf(damaged, at + 1);
        case 1, 2 -> damaged[at] = TROUBLE[random.nextInt(TROUBLE.length)];
        case 3 -> Arrays.fill(damaged, at, Math.min(damaged.length, at + 4), (byte) 0xFF);
        case 4 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
        default -> damaged[at] = (byte) random.nextInt();
      }
    }
    return damaged;
  }

  /** Whether the load is refused as the file's fault. Any other failure fails the test. */
  static boolean isRefused(Trial trial) {
    try {
      trial.load();
      return false;
    } catch (Refusal refusal) {
      assertThat(refusal.code().status()).isBetween(413, 422);
      assertThat(refusal.problem().detail()).hasSizeLessThan(1500).doesNotContain("\0");
      return true;
    }
  }
}
