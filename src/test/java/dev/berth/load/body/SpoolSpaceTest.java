package dev.berth.load.body;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.node.FairShare;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Claims write nothing, so they can be as large as the disk. */
class SpoolSpaceTest {
  @TempDir Path directory;

  @Test
  void noSpoolGetsAllOfTheDisk() {
    SpoolSpace space = new SpoolSpace(directory, FairShare.NONE);

    assertThatThrownBy(() -> space.claim(null, directory.toFile().getUsableSpace()))
        .hasMessageContaining("nearly full");
  }

  @Test
  void tokenThatHasItsShareLeavesTheRestToOthersUntilItReleasesIt() throws IOException {
    SpoolSpace space = new SpoolSpace(directory, new FairShare(true, true));
    long third = directory.toFile().getUsableSpace() / 3;

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 10; i++) {
                space.claim("greedy", third);
              }
            })
        .hasMessageContaining("its share");
    space.claim("modest", third);
    space.release("greedy", 10 * third);
    assertThatCode(() -> space.claim("greedy", third)).doesNotThrowAnyException();
  }
}
