package dev.berth.input.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lz4.Lz4Compressor;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 10_000})
  void lz4PageWithoutHadoopsFramesIsRead(int repeats) throws IOException {
    byte[] page = "\0\0\0\1ab".repeat(repeats).getBytes(UTF_8);
    Lz4Compressor compressor = new Lz4Compressor();
    byte[] block = new byte[compressor.maxCompressedLength(page.length)];
    int length = compressor.compress(page, 0, page.length, block, 0, block.length);

    assertThat(
            Codecs.decompress(CompressionCodec.LZ4, Arrays.copyOf(block, length), 0, page.length))
        .isEqualTo(page);
  }
}
