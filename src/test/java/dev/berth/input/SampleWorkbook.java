package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.table.Kind;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook in the making, from the XML of its rows. */
public final class SampleWorkbook {
  static final String SHEET = "xl/worksheets/sheet1.xml";
  static final String STRINGS = "xl/sharedStrings.xml";
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
  private static final int FIRST_CUSTOM_FORMAT = 164;

  private final List<String> sheetAttributes = new ArrayList<>();
  private final List<String> sheetRows = new ArrayList<>();
  private final List<String> formats = new ArrayList<>();
  private final StringBuilder strings = new StringBuilder();
  private String settings = "";

  /** A workbook of one sheet. */
  static SampleWorkbook of(String... rows) {
    return new SampleWorkbook().sheet("name='Sheet1'", rows);
  }

  /** A row without a number, of cells without references. Each is XML, or else text. */
  public static String row(Object... cells) {
    StringBuilder row = new StringBuilder("<row>");
    for (Object cell : cells) {
      row.append(
          cell == null
              ? "<c/>"
              : cell instanceof Number
                  ? "<c><v>" + cell + "</v></c>"
                  : cell.toString().startsWith("<c")
                      ? cell
                      : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>");
    }
    return row + "</row>";
  }

  public SampleWorkbook sheet(String attributes, String... rows) {
    sheetAttributes.add(attributes);
    sheetRows.add(String.join("", rows));
    return this;
  }

  /** Adds a style, counted from 1: a format's code, or after an = the number of a built-in one. */
  SampleWorkbook format(String code) {
    formats.add(code);
    return this;
  }

  SampleWorkbook string(String xml) {
    strings.append("<si>").append(xml).append("</si>");
    return this;
  }

  SampleWorkbook settings(String xml) {
    settings = xml;
    return this;
  }

  public byte[] bytes() {
    return bytes(xml -> xml);
  }

  /** The file, with a change to each part. */
  byte[] bytes(UnaryOperator<String> change) {
    SampleZip zip = new SampleZip();
    parts().forEach((name, xml) -> zip.with(name, change.apply(xml)));
    return zip.bytes();
  }

  Map<String, String> parts() {
    Map<String, String> parts = new LinkedHashMap<>();
    StringBuilder sheets = new StringBuilder();
    StringBuilder types = new StringBuilder();
    StringBuilder links = new StringBuilder(link("s", "styles", "styles.xml"));
    links.append(link("t", "sharedStrings", "/" + STRINGS));
    for (int i = 1; i <= sheetRows.size(); i++) {
      String part = "worksheets/sheet" + i + ".xml";
      sheets.append(
          "<sheet %s sheetId='%s' r:id='r%s'/>".formatted(sheetAttributes.get(i - 1), i, i));
      types.append(type("xl/" + part, "worksheet"));
      links.append(link("r" + i, "worksheet", part));
      parts.put("xl/" + part, root("worksheet", element("sheetData", sheetRows.get(i - 1))));
    }
    types.append(type("xl/workbook.xml", "sheet.main"));
    types.append(type("xl/styles.xml", "styles")).append(type(STRINGS, "sharedStrings"));
    parts.put(
        "[Content_Types].xml",
        "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>"
            + "<Default Extension='rels'"
            + " ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
            + types
            + "</Types>");
    parts.put("_rels/.rels", links(link("w", "officeDocument", "xl/workbook.xml")));
    parts.put("xl/_rels/workbook.xml.rels", links(links));
    parts.put("xl/workbook.xml", root("workbook", settings + element("sheets", sheets)));
    parts.put("xl/styles.xml", styles());
    parts.put(STRINGS, root("sst", strings));
    return parts;
  }

  /** Writes a table as Excel would: with references, shared strings, and dates as numbers. */
  static void write(
      Path file, List<SampleFiles.Heading> headings, Iterable<? extends List<String>> rows)
      throws IOException {
    Map<String, Integer> shared = new LinkedHashMap<>();
    Map<String, String> parts = of("|").format("=14").string("|").parts();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file));
        Writer out = new OutputStreamWriter(zip, UTF_8)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        String[] ends = part.getValue().split("<si>\\|</si>|\\|", -1);
        out.write(ends[0]);
        if (part.getKey().equals(SHEET)) {
          List<String> names = headings.stream().map(SampleFiles.Heading::name).toList();
          out.write(row(1, null, names, shared));
          int number = 1;
          for (List<String> row : rows) {
            out.write(row(++number, headings, row, shared));
          }
        } else if (part.getKey().equals(STRINGS)) {
          for (String text : shared.keySet()) {
            out.write("<si><t xml:space=\"preserve\">" + escaped(text) + "</t></si>");
          }
        }
        out.write(ends.length > 1 ? ends[1] : "");
        out.flush();
      }
    }
  }

  private static String row(
      int number,
      List<SampleFiles.Heading> headings,
      List<String> values,
      Map<String, Integer> shared) {
    StringBuilder row = new StringBuilder("<row r=\"" + number + "\">");
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null) {
        Kind kind = headings == null ? Kind.TEXT : headings.get(i).kind();
        row.append("<c r=\"").append((char) ('A' + i)).append(number).append('"');
        row.append(typeAndValue(kind, values.get(i), shared)).append("</v></c>");
      }
    }
    return row + "</row>";
  }

  /** What a sheet's numbers and dates cannot hold is text. */
  private static String typeAndValue(Kind kind, String value, Map<String, Integer> shared) {
    if (kind == Kind.BOOLEAN) {
      return " t=\"b\"><v>" + (Boolean.parseBoolean(value) ? 1 : 0);
    }
    if ((kind == Kind.BIGINT || (kind == Kind.DECIMAL && !value.endsWith("0")))
        && new BigDecimal(value).precision() <= 15) {
      return "><v>" + value;
    }
    if (kind == Kind.DATE && LocalDate.parse(value).getYear() > 1900) {
      return " s=\"1\"><v>" + ChronoUnit.DAYS.between(DAY_ZERO, LocalDate.parse(value));
    }
    return " t=\"s\"><v>" + shared.computeIfAbsent(value, text -> shared.size());
  }

  private String styles() {
    StringBuilder codes = new StringBuilder();
    StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
    for (int i = 0; i < formats.size(); i++) {
      String code = formats.get(i);
      String id = code.startsWith("=") ? code.substring(1) : "" + (FIRST_CUSTOM_FORMAT + i);
      if (!code.startsWith("=")) {
        codes.append("<numFmt numFmtId='%s' formatCode='%s'/>".formatted(id, escaped(code)));
      }
      styles.append("<xf numFmtId='" + id + "'/>");
    }
    // Named styles have formats too, to which no cell's number refers.
    String named = element("cellStyleXfs", "<xf numFmtId='14'/>");
    return root("styleSheet", element("numFmts", codes) + named + element("cellXfs", styles));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\r", "_x000D_");
  }

  private static String type(String part, String type) {
    return "<Override PartName='/%s' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml'/>"
        .formatted(part, type);
  }

  private static String link(String id, String type, String target) {
    return "<Relationship Id='%s' Type='%s/%s' Target='%s'/>".formatted(id, LINKS, type, target);
  }

  private static String links(CharSequence links) {
    return "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>"
        + links
        + "</Relationships>";
  }

  private static String root(String name, CharSequence content) {
    return "<%s xmlns='%s' xmlns:r='%s'>%s</%s>".formatted(name, MAIN, LINKS, content, name);
  }

  private static String element(String name, CharSequence content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
