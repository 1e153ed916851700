package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ZipTest {
  private static final String CSV = "id,name\n1,Ana\n";
  private static final int FLAGS = 8;
  private static final int METHOD = 10;
  private static final int SIZE = 24;

  @ParameterizedTest
  @EnumSource(SampleFiles.Type.class)
  void memberOfAnyFormatLoadsLikeTheFile(SampleFiles.Type type, @TempDir Path folder)
      throws IOException {
    byte[] file = RandomTable.of(3, 4000).as(type, folder);
    byte[] zip = new SampleZip().with("data", file).bytes();

    Trial.Result result = Trial.of(new BytesBody(ByteBuffer.wrap(zip), 1000)).load();

    assertThat(result.rows()).hasSize(4000).isEqualTo(Trial.of(file).load().rows());
  }

  @Test
  void memberMayBeGzipOrZip64OrDeflate64() throws IOException {
    SampleZip gzip = new SampleZip().with("a.csv.gz", SampleCodecs.gzip(CSV.getBytes(UTF_8)));
    byte[] zip64 = one(CSV).bytes(out -> out.setUseZip64(Zip64Mode.Always));
    // Without matches of the longest length, the two methods write the same.
    byte[] deflate64 = patched(one(CSV).bytes(), METHOD, 9);

    for (byte[] zip : new byte[][] {gzip.bytes(), zip64, deflate64}) {
      assertThat(Trial.of(zip).load().lines()).containsExactly("1|Ana");
    }
  }

  @Test
  void foldersAndTheSystemsOwnFilesDoNotCount() {
    SampleZip zip = new SampleZip().with("export/", "").with("export/a.csv", CSV);
    zip.with("__MACOSX/export/._a.csv", "\0\5").with("export/.DS_Store", "\0");
    zip.with("export/._a.csv", "\0").with("Thumbs.db", "\0");

    assertThat(Trial.of(zip.bytes()).load().lines()).containsExactly("1|Ana");
    Trial.of(zip.without("export/a.csv").bytes()).refused(Code.MALFORMED_INPUT, "no file");
    Trial.of(new SampleZip().bytes()).refused(Code.MALFORMED_INPUT, "no file");
  }

  @Test
  void documentsBesideTheDataDoNotCount() {
    SampleZip zip = new SampleZip().with("README.txt", "note\nhello\n").with("a.csv", CSV);
    zip.with("LICENSE", "MIT").with("docs/codebook.pdf", "%PDF");

    assertThat(Trial.of(zip.bytes()).load().lines()).containsExactly("1|Ana");
    assertThat(Trial.of(zip.bytes()).with("member=README.txt").load().lines())
        .containsExactly("hello");
    Trial.of(zip.with("license.csv", CSV).bytes()).refused(Code.MALFORMED_INPUT, "member=a.csv");
  }

  @Test
  void pathsMayHaveBackslashes() {
    byte[] zip = new SampleZip().with("q1/x\\a.csv", CSV).with("q1/x\\Thumbs.db", "\0").bytes();

    assertThat(Trial.of(zip).load().lines()).containsExactly("1|Ana");
    assertThat(Trial.of(zip).with("member=a.csv").load().lines()).containsExactly("1|Ana");
  }

  @Test
  void severalFilesAreListedAndMemberChooses() {
    SampleZip zip = new SampleZip().with("q1/a.csv", CSV).with("q2/a.csv", "id\n2\n");
    Trial trial = Trial.of(zip.with("q2/Zoe\u0308.csv", "id\n3\n").bytes());

    trial.refused(Code.MALFORMED_INPUT, "'q1/a.csv', 'q2/a.csv'", "member=q1/a.csv");
    assertThat(trial.with("member=q1/a.csv").load().lines()).containsExactly("1|Ana");
    assertThat(trial.with("member=Zo%C3%AB.csv").load().lines()).containsExactly("3");
    trial.with("member=a.csv").refused(Code.MALFORMED_INPUT, "several", "member=q1/a.csv");
    trial.with("member=b.csv").refused(Code.MALFORMED_INPUT, "no file of the name", "'q2/a.csv'");
  }

  @Test
  void optionsForOtherFilesAreRefused() {
    Trial.of(CSV).with("member=a.csv").refused(Code.BAD_REQUEST, "member");
    Trial.of(one(CSV).bytes()).with("sheet=1").refused(Code.BAD_REQUEST, "sheet");
  }

  @Test
  void changedByteIsFoundByTheCrc() {
    byte[] zip = one(CSV + "2,Bo\n".repeat(5000) + "3,Cy\n").bytes(out -> out.setLevel(0));
    zip[new String(zip, ISO_8859_1).indexOf("3,Cy")] = '4';

    Trial.of(zip).with("max_rejects=9").refused(Code.MALFORMED_INPUT, "damaged");
  }

  @Test
  void archiveThatIsCutOrJoinedOrMisstatesASizeIsRefused() {
    byte[] zip = one(CSV + "2,Bo\n").bytes();
    byte[] joined = ByteBuffer.allocate(2 * zip.length).put(zip).put(zip).array();

    for (byte[] bad :
        new byte[][] {
          Arrays.copyOf(zip, zip.length - 30),
          joined,
          patched(zip, SIZE, CSV.length()),
          patched(zip, SIZE, 100)
        }) {
      Trial.of(bad).refused(Code.MALFORMED_INPUT, "damaged or cut short");
    }
  }

  @Test
  void whatCannotBeUnpackedSaysHowToPackIt() {
    byte[] zip = one(CSV).bytes();

    Trial.of(patched(zip, FLAGS, 1)).refused(Code.UNSUPPORTED_FORMAT, "without a password");
    Trial.of(patched(zip, METHOD, 14)).refused(Code.UNSUPPORTED_FORMAT, "Deflate");
    Trial.of(new SampleZip().with("a.zip", zip).bytes())
        .refused(Code.UNSUPPORTED_FORMAT, "inside another");
  }

  @ParameterizedTest
  @CsvSource({
    "xl/workbook.bin, .xlsb",
    "META-INF/manifest.xml, .ods",
    "Index/Document.iwa, Numbers",
    "word/document.xml, Word"
  })
  void documentThatIsAZipIsNamed(String member, String name) {
    Trial.of(new SampleZip().with(member, "x").with("other", "x").bytes())
        .refused(Code.UNSUPPORTED_FORMAT, name, ".xlsx");
  }

  @Test
  void limitsApplyAfterUnpacking() {
    byte[] rows = one("n\n" + "1\n".repeat(100_000)).bytes();
    byte[] blanks = one(CSV + "\n".repeat(70 << 20) + "2,Bo\n").bytes();

    assertThat(rows).hasSizeLessThan(10_000);
    Trial.of(rows).within(new ReadLimits(10_000, 1000, 10, 10)).refused(Code.TOO_LARGE, "10000");
    Trial.of(blanks).refused(Code.TOO_LARGE, "blank lines");
  }

  @Test
  void directoryIsLimited() {
    SampleZip zip = new SampleZip();
    for (int i = 0; i < 5000; i++) {
      zip.with(i + ".csv", "n\n" + i);
    }
    Trial.of(zip.bytes()).refused(Code.MALFORMED_INPUT, "and 4988 more");
    assertThat(Trial.of(zip.bytes()).with("member=4321.csv").load().lines())
        .containsExactly("4321");

    for (int i = 0; i < 80; i++) {
      zip.with(i + "x".repeat(60_000), "");
    }
    Trial.of(zip.bytes()).refused(Code.TOO_LARGE, "Pack fewer files");
  }

  @Test
  void damagedArchiveLoadsItsRowsOrIsRefused() {
    byte[] zip = one(CSV).bytes();
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] damaged = Mutations.of(zip, random);
      if (!Mutations.isRefused(Trial.of(damaged))) {
        assertThat(Trial.of(damaged).load().lines()).containsExactly("1|Ana");
      }
    }
  }

  private static SampleZip one(String text) {
    return new SampleZip().with("a.csv", text);
  }

  /** Sets a byte of the directory's first entry. */
  private static byte[] patched(byte[] zip, int field, int value) {
    byte[] copy = zip.clone();
    copy[new String(zip, ISO_8859_1).indexOf("PK\1\2") + field] = (byte) value;
    return copy;
  }
}
