package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Text;
import dev.berth.input.xlsx.Sheet;
import dev.berth.input.xlsx.Workbook;
import dev.berth.input.zip.Member;
import dev.berth.input.zip.Zip;
import java.util.List;
import java.util.Optional;

/** The files of a zip archive, or the sheets that a workbook shows rows in. One list is empty. */
public record Bundle(List<Member> files, List<String> sheets) {

  static Optional<Bundle> of(FileBytes body, Bounds bounds) {
    Text text = new Text(body, UTF_8, bounds);
    if (text.isCompressed() || !Zip.starts(text.signature())) {
      return Optional.empty();
    }
    Zip zip = Zip.read(body, bounds);
    if (!Format.isWorkbook(zip)) {
      return Optional.of(new Bundle(zip.dataFiles(), List.of()));
    }
    List<Sheet> sheets = new Workbook(zip, body, bounds).visibleWithRows();
    return Optional.of(new Bundle(List.of(), sheets.stream().map(Sheet::name).toList()));
  }
}
