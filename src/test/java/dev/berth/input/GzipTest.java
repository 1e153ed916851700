package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A gzip file is read to its end, in whatever pieces it arrives. */
class GzipTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 40, 100_000})
  void membersAndPaddingLoad(int piece) throws IOException {
    for (byte[] padding : new byte[][] {{}, {'\r', '\n'}, new byte[40_000]}) {
      Trial trial = joined(piece, gzip("id\n1\n"), gzip("2\n"), gzip(""), padding);

      assertThat(trial.load().lines()).containsExactly("1", "2");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 40, 100_000})
  void rowsAfterTheLastSoundMemberAreNotDropped(int piece) throws IOException {
    byte[] cutInItsHeader = Arrays.copyOf(gzip("2\n"), 5);
    byte[] damaged = gzip("2\n");
    damaged[0] = 0;

    for (byte[] rest : new byte[][] {cutInItsHeader, damaged, {'2'}, {0x1F}}) {
      joined(piece, gzip("id\n1\n"), rest).refused(Code.MALFORMED_INPUT, "gzip", "damaged");
    }
  }

  @Test
  void anyNumberOfEmptyMembersLoads() throws IOException {
    byte[][] members = new byte[100_000][];
    Arrays.fill(members, gzip(""));
    members[50_000] = gzip("id\n1\n");

    assertThat(joined(100_000, members).load().lines()).containsExactly("1");
  }

  private static byte[] gzip(String text) throws IOException {
    return SampleCodecs.gzip(text.getBytes(UTF_8));
  }

  private static Trial joined(int piece, byte[]... parts) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    Stream.of(parts).forEach(file::writeBytes);
    return Trial.of(new BytesBody(ByteBuffer.wrap(file.toByteArray()), piece));
  }
}
