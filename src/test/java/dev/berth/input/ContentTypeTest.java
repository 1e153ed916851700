package dev.berth.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContentTypeTest {
  @Test
  void headerParameterSaysWhetherTheFirstRowIsData() {
    Trial words =
        Trial.of("ann,red\nbob,blue\n").sentAs("text/csv; charset=utf-8;Header=\"ABSENT\"");
    Trial years = Trial.of("2026,2027\n1,2\n").sentAs("text/csv; header=present");

    assertThat(words.load().lines()).containsExactly("ann|red", "bob|blue");
    assertThat(words.with("header=true").load().lines()).containsExactly("bob|blue");
    assertThat(years.load().lines()).containsExactly("1|2");
  }

  @Test
  void charsetNamesTheEncoding() {
    Trial csv = Trial.of("name\nJosé\n".getBytes(ISO_8859_1)).sentAs("text/csv;charset=latin1");
    Trial json =
        Trial.of("{\"name\":\"José\"}".getBytes(UTF_16LE))
            .sentAs("application/json; charset=UTF-16LE");

    assertThat(csv.load().lines()).containsExactly("José");
    assertThat(json.load().lines()).containsExactly("José");
  }

  @Test
  void optionAndByteOrderMarkOutrankTheCharset() {
    String type = "text/csv; charset=iso-8859-1";

    assertThat(Trial.of("name\nJosé\n").sentAs(type).with("encoding=utf-8").load().lines())
        .containsExactly("José");
    assertThat(Trial.of("\uFEFFname\nJosé\n").sentAs(type).load().lines()).containsExactly("José");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"application/octet-stream; charset=ISO-8859-1", "text/csv; charset=binary"})
  void charsetThatSaysNothingAboutTextIsIgnored(String type) {
    assertThat(Trial.of("name\nJosé\n").sentAs(type).load().lines()).containsExactly("José");
  }

  @ParameterizedTest
  @ValueSource(strings = {"charset=klingon", "header=maybe"})
  void parameterThatCannotBeHonouredIsRefused(String parameter) {
    Trial.of("a\nb\n")
        .sentAs("text/csv; " + parameter)
        .refused(Code.BAD_REQUEST, parameter.split("=", -1));
  }
}
