package dev.berth.input.xlsx;

import dev.berth.input.grid.Grid;
import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.GridSource;
import dev.berth.input.grid.KnownColumns;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.DisplayNames;
import dev.berth.input.zip.Member;
import dev.berth.input.zip.Zip;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workbook's list of sheets, and what they share. It holds nothing that needs closing. */
public final class Workbook {
  /** The application version that XlsxWriter writes, by which it is recognised. */
  private static final String XLSXWRITER = "124519";

  final FileBytes file;
  final Bounds bounds;
  final @Nullable Member strings;
  final List<Style> styles;
  Dates dates = Dates.FROM_1900;

  /** Whether its writer cannot calculate, and stores a 0 for each formula that it is not told. */
  boolean uncalculated;

  private final List<Sheet> sheets = new ArrayList<>();

  public Workbook(Zip zip, FileBytes file, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
    try (SharedMemory.Claim claim = bounds.heap().claim()) {
      Parts parts = new Parts(zip, claim);
      Member linked = parts.first(parts.linksOf(""), "officeDocument");
      Member main = linked != null ? linked : parts.get("xl/workbook.xml");
      List<Parts.Link> links = parts.linksOf(main.name());
      try (Xml xml = parts.open(main)) {
        read(xml, parts, links);
      }
      strings = parts.first(links, "sharedStrings");
      styles = readStyles(parts, parts.first(links, "styles"));
    }
    // All sheets count, since the search for one with rows may read them all.
    bounds.checkFile(
        (long)
            Stream.concat(sheets.stream().map(Sheet::part), Stream.of(strings))
                .filter(Objects::nonNull)
                .mapToDouble(Member::size)
                .sum());
  }

  /** Whether a zip is a document of Microsoft Office's, and not a folder that somebody packed. */
  public static boolean isPackage(Zip zip) {
    return zip.members().stream().anyMatch(member -> member.name().equalsIgnoreCase("_rels/.rels"));
  }

  /** The sheets that a person who opens the workbook would see rows in. */
  public List<Sheet> visibleWithRows() {
    return withRows(false);
  }

  /** The sheet that the option {@code sheet} names, or without it the only one to show rows. */
  public Sheet choose(@Nullable String wanted) {
    if (wanted != null) {
      return named(wanted);
    }
    List<Sheet> shown = visibleWithRows();
    if (shown.size() > 1) {
      throw choice("has several sheets with rows:", shown);
    }
    if (shown.size() == 1) {
      return shown.get(0);
    }
    List<Sheet> hidden = withRows(true);
    if (!hidden.isEmpty()) {
      throw choice("has rows only in hidden sheets:", hidden);
    }
    return sheets.get(0);
  }

  /**
   * Finds the table in a sheet.
   *
   * @param percentAsShown whether a cell that shows 12.5% is 12.5, and not the 0.125 that it holds
   */
  public Source open(Sheet sheet, GridOptions options, boolean percentAsShown, KnownColumns table) {
    Member part = sheet.part();
    if (part == null) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The sheet %s has no cells: it is a chart or the like. Choose another with sheet."
              .formatted(Cell.show(sheet.name())));
    }
    int columns = (options.columns().isEmpty() ? table.inOrder() : options.columns()).size();
    Grid grid = SheetGrid.of(() -> SheetRows.open(this, part, percentAsShown), options, columns);
    List<String> notes =
        sheets.size() == 1 ? List.of() : List.of("Read the sheet " + Cell.show(sheet.name()) + ".");
    return new GridSource(grid, options, table, bounds, notes);
  }

  /** A name comes before a number, since sheets are often named for years or months. */
  private Sheet named(String wanted) {
    for (Sheet sheet : sheets) {
      if (sheet.name().equals(wanted)) {
        return sheet;
      }
    }
    for (Sheet sheet : sheets) {
      if (sheet.name().strip().equalsIgnoreCase(wanted.strip())) {
        return sheet;
      }
    }
    if (wanted.matches("[1-9][0-9]{0,8}") && Integer.parseInt(wanted) <= sheets.size()) {
      return sheets.get(Integer.parseInt(wanted) - 1);
    }
    throw choice("has no sheet " + Cell.show(wanted) + ". Its sheets are", sheets);
  }

  private List<Sheet> withRows(boolean hidden) {
    List<Sheet> found = new ArrayList<>();
    try (SharedStrings shared = new SharedStrings(this)) {
      for (Sheet sheet : sheets) {
        Member part = sheet.part();
        if (sheet.hidden() == hidden && part != null && SheetRows.exist(this, part, shared)) {
          found.add(sheet);
        }
      }
    }
    return found;
  }

  private static Refusal choice(String finding, List<Sheet> among) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The workbook %s %s. Choose one by its name or number, as in sheet=%s."
            .formatted(
                finding,
                DisplayNames.of(among.stream().map(Sheet::name).toList()),
                DisplayNames.plain(among.get(0).name())));
  }

  private void read(Xml xml, Parts parts, List<Parts.Link> links) {
    if (!xml.root().equals("workbook")) {
      throw xml.damaged(null);
    }
    while (xml.nextChild(1)) {
      switch (xml.name()) {
        case "workbookPr" ->
            dates = isTrue(xml.attribute("date1904")) ? Dates.FROM_1904 : Dates.FROM_1900;
        case "calcPr" ->
            uncalculated =
                isTrue(xml.attribute("fullCalcOnLoad"))
                    && xml.attribute("calcId").equals(XLSXWRITER);
        case "sheets" -> readSheets(xml, parts, links);
        default -> {}
      }
    }
    xml.finish();
    if (sheets.isEmpty()) {
      throw xml.damaged(null);
    }
  }

  private void readSheets(Xml xml, Parts parts, List<Parts.Link> links) {
    Map<String, Parts.Link> byId = new HashMap<>();
    links.forEach(link -> byId.put(link.id(), link));
    while (xml.nextChild(2, "sheet")) {
      String id = xml.attribute("id");
      Parts.Link link = byId.get(id);
      // A macro module of Excel 5 is listed without a link.
      if (link == null && !id.isEmpty()) {
        throw xml.damaged(null);
      }
      sheets.add(
          new Sheet(
              Chars.unescaped(xml.attribute("name")),
              xml.attribute("state").matches("hidden|veryHidden"),
              link != null && link.type().equals("worksheet") ? parts.get(link.target()) : null));
    }
  }

  private static List<Style> readStyles(Parts parts, @Nullable Member part) {
    if (part == null) {
      return List.of();
    }
    try (Xml xml = parts.open(part)) {
      return Style.readAll(xml);
    }
  }

  private static boolean isTrue(String value) {
    return value.equals("1") || value.equalsIgnoreCase("true");
  }
}
