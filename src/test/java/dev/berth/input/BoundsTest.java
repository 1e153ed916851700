package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.input.source.Scratch;
import dev.berth.testing.Zstds;
import dev.berth.wire.Code;
import dev.berth.wire.Reject;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files that ask for much time or memory. */
class BoundsTest {
  @Test
  void laterFramesMayHaveLargerWindows() {
    Zstds file = new Zstds().addSkippableFrames(10_000).add("id\n1\n").add("");
    file.add(23, "2\n", 70_000).add(27, "3\n", 2).add("4\n");

    assertThat(String.join("", Trial.of(file.bytes()).load().lines()))
        .isEqualTo("1" + "2".repeat(70_000) + "334");
  }

  @Test
  void windowPastTheLimitIsRefused() {
    byte[] file = new Zstds().add("id\n").add(28, "1\n", 2).bytes();

    Trial.of(file).refused(Code.TOO_LARGE, "128 MiB", "--long=27");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "    \r\n", ",,,,,,,\n"})
  void blankLinesAreLimitedAlsoWithRowsAmongThem(String blank) {
    String run = blank.repeat((1 << 20) / blank.length()) + "1,2\n";
    byte[] file = new Zstds().add("a,b\n").add(21, run, 200).bytes();

    Trial.of(file).refused(Code.TOO_LARGE, "blank lines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"a\":1}"})
  void spaceBetweenObjectsIsLimited(String row) {
    byte[] file = new Zstds().add("{\"a\":1}").add(21, " \n".repeat(1 << 19) + row, 200).bytes();

    Trial.of(file).refused(Code.TOO_LARGE, "blank lines");
  }

  @Test
  void emptyRowsOfAWholeSpreadsheetAreSkipped() {
    String empty = ",".repeat(19) + "\r\n";
    Zstds file = new Zstds().add("a,".repeat(19) + "b\n" + "1,".repeat(19) + "2\n");

    assertThat(Trial.of(file.add(21, empty.repeat(1024), 1024).bytes()).load().rows()).hasSize(1);
  }

  @Test
  void cancellationIsNoticedWithoutAReadOfTheBody() {
    Body file = new BytesBody(new Zstds().add("id\n").add(21, "1\n".repeat(1024), 100).bytes());
    boolean[] cancelled = {false};
    Body body =
        new Body() {
          @Override
          public int read(long position, byte[] into, int offset, int length) {
            return file.read(position, into, offset, length);
          }

          @Override
          public long size() {
            return file.size();
          }

          @Override
          public void checkCancelled() {
            if (cancelled[0]) {
              throw new CancellationException();
            }
          }

          @Override
          public Scratch newScratch() {
            return file.newScratch();
          }
        };

    assertThatThrownBy(() -> Trial.of(body).open().copyTo(row -> cancelled[0] = true, row -> {}))
        .isInstanceOf(CancellationException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"n\n1\n%s\n", "{\"n\":1}\n{\"n\":\"%s\"}\n"})
  void hugeRejectedRowIsCut(String template) {
    Trial trial = Trial.of(template.formatted("😀".repeat(300_000))).into("n int");

    Reject reject = trial.with("max_rejects=1").load().rejects().get(0);

    assertThat(reject.text()).endsWith("😀…");
    assertThat(reject.text().codePoints()).hasSize(100_001);
  }
}
