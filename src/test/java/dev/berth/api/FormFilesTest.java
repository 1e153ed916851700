package dev.berth.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.load.body.BodySource;
import dev.berth.testing.Forms;
import dev.berth.wire.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormFilesTest {
  private static final String TYPE = Forms.type("edge");
  private static final String FILE = Forms.file("a.csv", "text/csv", "id\n1\n");

  private static FormFiles open(String body) {
    return FormFiles.open(TYPE, new ByteArrayInputStream(body.getBytes(UTF_8)));
  }

  private static String read(String body) throws IOException {
    return read(open(body));
  }

  /** The contents of all the files, with a bar between them. */
  private static String read(FormFiles form) throws IOException {
    StringJoiner contents = new StringJoiner("|");
    for (BodySource.Incoming file; (file = form.next()) != null; ) {
      contents.add(new String(file.content().readAllBytes(), UTF_8));
    }
    return contents.toString();
  }

  private static void assertRefused(String body, String... mentions) {
    assertThatThrownBy(() -> read(body))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(mentions);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "a\r\n", "a\r", "\r\n\r\n", "a\r\n--edg\r\nx--edge\n--edge--"})
  void fileComesOutByteForByteWhereverTheReadsEnd(String content) throws IOException {
    String body = Forms.of("edge", Forms.file("a", "text/plain", content));
    for (int step = 1; step < 20; step++) {
      int most = step;
      ByteArrayInputStream trickle =
          new ByteArrayInputStream(body.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              return super.read(into, offset, Math.min(most, length));
            }
          };

      assertThat(read(FormFiles.open(TYPE, trickle))).isEqualTo(content);
    }
  }

  @Test
  void largeFileIsNoGap() throws IOException {
    String content = "1,é\r\n".repeat(100_000);

    assertThat(read(Forms.of("edge", Forms.file("a", "text/csv", content)))).isEqualTo(content);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name="f"; filename="Größe; 1.csv" | Größe; 1.csv
          name=f; FILENAME=a.csv; filename*=utf-8''%C3%A9.csv | é.csv
          name="f"; filename="" |
          """)
  void fileIsNamedAsClientsWriteIt(String parameters, String name) {
    FormFiles file =
        open(Forms.of("edge", "content-disposition: form-data; " + parameters + "\r\n\r\nid"));

    assertThat(file.first().name()).isEqualTo(name);
    assertThat(file.first().contentType()).isNull();
  }

  @Test
  void formCutAnywhereNeverEndsItsFile() throws IOException {
    String whole = Forms.of("edge", FILE).strip();

    assertThat(read(whole)).isEqualTo("id\n1\n");
    for (int length = 0; length < whole.length(); length++) {
      String cut = whole.substring(0, length);
      assertThatThrownBy(() -> read(cut), cut).isInstanceOfAny(Refusal.class, IOException.class);
    }
  }

  @Test
  void anythingButFilesIsRefused() throws IOException {
    String mode = Forms.text("mode", "replace");

    assertRefused(Forms.of("edge"), "no file");
    assertRefused(Forms.of("other", FILE), "boundary");
    assertRefused(Forms.of("edge", mode, FILE), "'mode'", "Options go in the query");
    assertRefused(Forms.of("edge", FILE, mode), "'mode'", "Options go in the query");
    assertThat(read(Forms.of("edge", FILE, FILE))).isEqualTo("id\n1\n|id\n1\n");
    assertRefused(Forms.of("edge", "Content-Transfer-Encoding: base64\r\n" + FILE), "Encoding");
    assertThatThrownBy(
            () -> FormFiles.open("multipart/form-data", new ByteArrayInputStream(new byte[0])))
        .hasMessageContaining("no boundary");
  }

  @Test
  void textAroundThePartsIsBounded() throws IOException {
    String form = Forms.of("edge", FILE);

    assertThat(read("preamble\r\n" + form + "epilogue")).isEqualTo("id\n1\n");
    assertRefused("x".repeat(200_000) + "\r\n" + form, "outside its parts");
    assertRefused(form + "x".repeat(200_000), "outside its parts");
  }
}
