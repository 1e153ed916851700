package dev.berth.input;

import static dev.berth.input.SampleWorkbook.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sheets, the table in one, and workbooks that are large, odd or damaged. */
class WorkbookTest {
  private static final String HEADER = row("id", "name");
  private static final String ANA = row(1, "Ana");
  private static final String BO = row(2, "Bo");

  @Test
  void onlyVisibleSheetWithRowsIsTheDefault() {
    SampleWorkbook book =
        new SampleWorkbook()
            .sheet("name='Empty'", "<row><c s='1'/></row>", row(" ", "<c t='s'><v>0</v></c>"))
            .sheet("name='Lists' state='hidden'", HEADER, BO)
            .sheet("name='Data' state='visible'", row("id", "<c t='s'><v>1</v></c>"), ANA)
            .string("<t> </t>")
            .string("<t>name</t>");

    Trial.Result result = Trial.of(book.bytes()).load();

    assertThat(result.lines()).containsExactly("1|Ana");
    assertThat(result.notes()).contains("'Data'");
  }

  @Test
  void severalSheetsAreListedAndSheetChooses() {
    SampleWorkbook book =
        new SampleWorkbook()
            .sheet("name='R&amp;D'", HEADER, ANA)
            .sheet("name='1'", HEADER, BO)
            .sheet("name='Old ' state='veryHidden'", HEADER, row(3, "Cy"));
    Trial trial = Trial.of(book.bytes());

    trial.refused(Code.MALFORMED_INPUT, "'R&D', '1'.", "sheet=R&D");
    assertThat(trial.with("sheet=R%26D").load().lines()).containsExactly("1|Ana");
    assertThat(trial.with("sheet=1").load().lines()).containsExactly("2|Bo");
    assertThat(trial.with("sheet=3").load().lines()).containsExactly("3|Cy");
    assertThat(trial.with("sheet=old").load().lines()).containsExactly("3|Cy");
    trial.with("sheet=4").refused(Code.MALFORMED_INPUT, "no sheet '4'", "'Old '");
  }

  @Test
  void workbookThatShowsNoRowsIsRefused() {
    SampleWorkbook book = SampleWorkbook.of();

    Trial.of(book.bytes()).refused(Code.MALFORMED_INPUT, "empty");
    Trial.of(book.sheet("name='Lists' state='hidden'", HEADER, ANA).bytes())
        .refused(Code.MALFORMED_INPUT, "hidden", "sheet=Lists");
  }

  @Test
  void titlesAndFootersFollowTheRulesOfCsv() {
    Trial trial = trial(row("Staff"), "<row/>", HEADER, ANA, "<row/>", BO, row("Total", 2));

    trial.refused(Code.MALFORMED_INPUT, "line 7", "skip_footer=1");
    Trial.Result result = trial.with("skip_footer=1").load();
    assertThat(result.columns()).isEqualTo("id bigint, name text");
    assertThat(result.lines()).containsExactly("1|Ana", "2|Bo");
    assertThat(result.notes()).contains("line 1, a title");
  }

  @Test
  void rowsOfDataAreNoHeader() {
    Trial trial = trial(ANA, BO);

    trial.refused(Code.MALFORMED_INPUT, "header=false");
    assertThat(trial.with("header=false&columns=id,name").load().rows()).hasSize(2);
    assertThat(
            trial(row(null, "Ana"), row(null, "Bo"))
                .with("header=false&columns=id,name")
                .load()
                .lines())
        .containsExactly("null|Ana", "null|Bo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A2", "C2", "E2"})
  void tableMayStartAnywhere(String title) {
    Trial trial =
        trial(
            "<row r='2'><c r='" + title + "' t='str'><v>Staff</v></c></row>",
            "<row r='5'><c r='C5' t='str'><v>id</v></c><c t='str'><v>n</v></c><c t='str'><v>m</v></c></row>",
            "<row r='6' hidden='1'><c r='E6'><v>3</v></c><c r='C6'><v>1</v></c></row>",
            "<row><c r='C9'><v>2</v></c><c r='D9' t='str'><v>x</v></c><c r='XFD9' s='1'/></row>");

    assertThat(trial.load().columns()).isEqualTo("id bigint, n text, m bigint");
    assertThat(trial.load().lines()).containsExactly("1|null|3", "2|x|null");
    assertThat(trial.into("id int, n int, m int").refused(Code.INVALID_VALUE).line()).isEqualTo(9);
  }

  @Test
  void lateValueBesideTheTableIsNotDropped() {
    String table = row(null, "id", "name") + row(null, 1, "Ana").repeat(2000);

    for (String stray : List.of(row("note", 2, "Bo"), row(null, 2, "Bo", "note"))) {
      Trial trial = trial(table, stray);
      trial.refused(Code.MALFORMED_INPUT, "line 2002", "beside the table");
      assertThat(trial.with("skip_footer=1").load().rows()).hasSize(2000);
    }
  }

  @Test
  void mergedCellHasItsValueOnce() {
    String merged = "</sheetData><mergeCells><mergeCell ref='B2:B3'/></mergeCells>";
    byte[] book =
        SampleWorkbook.of(HEADER, ANA, row(2, null))
            .bytes(xml -> xml.replace("</sheetData>", merged));

    assertThat(Trial.of(book).load().lines()).containsExactly("1|Ana", "2|null");
  }

  @Test
  void namespacesPrefixesAndEncodingsMayDiffer() {
    SampleWorkbook book = SampleWorkbook.of(HEADER, row(1, "<c t='s'><v>0</v></c>"));
    SampleZip zip = new SampleZip();
    book.string("<t>Zoë</t>")
        .parts()
        .forEach(
            (name, xml) ->
                zip.with(
                    name.replace("sharedStrings", "SharedStrings"),
                    xml.replace(
                            SampleWorkbook.MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
                        .replace(
                            SampleWorkbook.LINKS,
                            "http://purl.oclc.org/ooxml/officeDocument/relationships")
                        .replaceAll("<(/?)", "<$1x:")
                        .replace("xmlns=", "xmlns:x=")
                        .replaceAll("(</x:(?:c|v|row)>)", "$1\n  ")
                        .getBytes(UTF_16)));

    assertThat(Trial.of(zip.with("xl/vbaProject.bin", "\0").bytes()).load().lines())
        .containsExactly("1|Zoë");
  }

  @Test
  void firstBytesDecideTheFormat() throws IOException {
    byte[] book = SampleWorkbook.of(HEADER, ANA).bytes();

    assertThat(Trial.of(book).sentAs("application/zip").load().lines()).containsExactly("1|Ana");
    Trial.of(book).sentAs("text/csv").refused(Code.UNSUPPORTED_FORMAT, "format=xlsx");
    assertThat(Trial.of(book).sentAs("text/csv").with("format=xlsx").load().rows()).hasSize(1);
    Trial.of("id\n1\n").with("format=xlsx").refused(Code.UNSUPPORTED_FORMAT, "no workbook");
    Trial.of(book).with("member=a").refused(Code.BAD_REQUEST, "member");
    Trial.of(SampleCodecs.gzip(book)).refused(Code.UNSUPPORTED_FORMAT, "as it is");
    Trial.of("\u00d0\u00cf\u0011\u00e0\u00a1\u00b1\u001a\u00e1".getBytes(ISO_8859_1))
        .refused(Code.UNSUPPORTED_FORMAT, ".xls", "encrypted", "without a password");
  }

  @Test
  void stringsThatOutgrowMemoryAreReadFromDisk() {
    int count = 20_000;
    IntFunction<String> text = i -> (i + "é").repeat(1 + i % 40);
    int[] order = new Random(1).ints(count, 0, count).toArray();
    SampleWorkbook book =
        SampleWorkbook.of(row("t"), many(count, i -> row("<c t='s'><v>" + order[i] + "</v></c>")));
    IntStream.range(0, count).forEach(i -> book.string("<t>" + text.apply(i) + "</t>"));

    assertThat(Trial.of(book.bytes()).withHeap(1 << 20).load().lines())
        .isEqualTo(IntStream.of(order).mapToObj(text).toList());
  }

  @Test
  void limitsCountWhatSharedStringsStandFor() {
    String cell = "<c t='s'><v>0</v></c>";
    String wide = "<t>" + "x".repeat(30_000) + "</t>";
    byte[] book = SampleWorkbook.of(HEADER, row(cell, cell).repeat(100)).string(wide).bytes();

    Trial.of(book).within(new ReadLimits(1 << 20, 1 << 20, 9, 9)).refused(Code.TOO_LARGE, "decomp");
    Trial.of(book).within(new ReadLimits(1 << 30, 50_000, 9, 9)).refused(Code.TOO_LARGE, "line 2");
    Trial.of(book).within(new ReadLimits(1 << 30, 1 << 20, 1, 9)).refused(Code.TOO_LARGE, "column");
  }

  @Test
  void xmlThatWouldFillTheHeapIsRefused() {
    for (String excess :
        List.of(
            row("x".repeat(2 << 20)),
            row("<c t='str'><v>" + "xxxxxxxx<a/>".repeat(200_000) + "</v></c>"),
            "<!--" + "x".repeat(2 << 20) + "-->",
            "<a>".repeat(200) + "</a>".repeat(200),
            many(5000, i -> "<a" + i + "/>"),
            many(5000, i -> "<row a" + i + "=''/>"),
            many(5000, i -> "<?p" + i + "?>"),
            many(5000, i -> "<p" + i + ":a xmlns:p" + i + "='u'/>"))) {
      trial(HEADER, ANA, excess).refused(Code.TOO_LARGE, "sheet1.xml");
    }
  }

  @Test
  void documentTypeIsRefused() {
    String type = "<!DOCTYPE worksheet [<!ENTITY e 'Ana'>]><worksheet ";
    byte[] book =
        SampleWorkbook.of(HEADER, row(1, "&e;")).bytes(xml -> xml.replace("<worksheet ", type));

    Trial.of(book).refused(Code.MALFORMED_INPUT, "damaged");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<row r='2'><c><v>2</v></c></row>",
        "<row r='3'><c r='A4'><v>2</v></c></row>",
        "<row><c r='A3'><v>2</v></c><c r='A3'><v>3</v></c></row>",
        "<row><c r='XFE3'><v>2</v></c></row>",
        "<row><c t='s'><v>0</v></c></row>",
        "<row r='999999999'><c><v>2</v></c></row>",
        "<row><c t='q'><v>0</v></c></row>",
        "<row><c><v>2</c></row>"
      })
  void sheetThatContradictsItselfIsRefused(String row) {
    trial(HEADER, ANA, row).with("max_rejects=9").refused(Code.MALFORMED_INPUT, "damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"7654321", "Ana"})
  void changedByteInAPartThatIsNotReadToItsEndIsFound(String value) {
    String padding = "x".repeat(100_000);
    SampleZip zip = new SampleZip();
    SampleWorkbook.of(HEADER, row(7654321, "<c t='s'><v>0</v></c>"))
        .string("<t>Ana</t>")
        .parts()
        .forEach((name, xml) -> zip.with(name, xml + "<!--" + padding + "-->"));
    byte[] book = zip.bytes(out -> out.setLevel(0));
    book[new String(book, ISO_8859_1).indexOf(value)] ^= 2;

    Trial.of(book).refused(Code.MALFORMED_INPUT, "damaged");
  }

  /** Damage to the zip seldom gets past its CRC, so here the parts are damaged before packing. */
  @Test
  void damagedPartLoadsOrIsRefusedAndNothingElse() {
    String cells =
        "<c r='A2' s='1'><v>45000.5</v></c><c t='s'><v>0</v></c><c s='2'><f>A1</f><v>1.5E-3</v></c>"
            + "<c t='d'><v>2023-03-15T10:00:00</v></c><c t='b'><v>1</v></c>";
    Map<String, String> parts =
        SampleWorkbook.of(row("a", "b", "c", "d", "e"), "<row r='2'>" + cells + "</row>")
            .format("d.m.y h:mm")
            .format("000")
            .string("<r><t>é_x000D_</t></r>")
            .parts();
    List<String> names = new ArrayList<>(parts.keySet());
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      SampleZip zip = new SampleZip();
      parts.forEach(zip::with);
      String name = i % 2 == 0 ? SampleWorkbook.SHEET : names.get(random.nextInt(names.size()));
      zip.with(name, Mutations.of(parts.get(name).getBytes(UTF_8), random));
      refused += Mutations.isRefused(Trial.of(zip.bytes())) ? 1 : 0;
    }
    assertThat(refused).isBetween(1000, 1999);
  }

  private static String many(int count, IntFunction<String> xml) {
    return IntStream.range(0, count).mapToObj(xml).collect(Collectors.joining());
  }

  private static Trial trial(String... rows) {
    return Trial.of(SampleWorkbook.of(rows).bytes());
  }
}
