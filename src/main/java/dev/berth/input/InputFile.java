package dev.berth.input;

import dev.berth.input.grid.KnownColumns;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import dev.berth.input.xlsx.Workbook;
import dev.berth.input.zip.Unpacked;
import dev.berth.input.zip.Zip;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The file to be read: the body itself, or a member if the body is a zip archive. */
final class InputFile implements AutoCloseable {
  private final ReadOptions options;
  private final Bounds bounds;
  private FileBytes file;
  private Text text;
  private @Nullable Workbook workbook;
  private @Nullable Unpacked member;

  private InputFile(FileBytes body, ReadOptions options, Bounds bounds) {
    this.options = options;
    this.bounds = bounds;
    file = body;
    text = new Text(body, options.encoding(), bounds);
  }

  static InputFile of(FileBytes body, ReadOptions options, Bounds bounds) {
    InputFile contents = new InputFile(body, options, bounds);
    try {
      contents.unpack();
      return contents;
    } catch (RuntimeException e) {
      contents.close();
      throw e;
    }
  }

  FileBytes file() {
    return file;
  }

  Text text() {
    return text;
  }

  /** The table in the chosen sheet, if the file's format is that of a workbook. */
  Source sheet(KnownColumns table) {
    Workbook book = Objects.requireNonNull(workbook);
    boolean percentAsShown = Boolean.FALSE.equals(options.percentAsFraction);
    return book.open(book.choose(options.sheet), options.grid(), percentAsShown, table);
  }

  @Override
  public void close() {
    if (member != null) {
      member.close();
    }
  }

  private void unpack() {
    Zip archive = archive();
    if (archive != null) {
      member = archive.choose(options.member).unpack();
      file = member;
      text = new Text(member, options.encoding(), bounds);
      if (archive() != null) {
        throw Format.unsupported("a zip archive inside another", "Send the inner one.");
      }
    }
    if (options.member != null && member == null) {
      throw needless("member", "a zip archive");
    }
    if (options.sheet != null && workbook == null) {
      throw needless("sheet", "a workbook");
    }
  }

  /** The file's directory if it is a plain archive. A workbook is a zip too, but is one file. */
  private @Nullable Zip archive() {
    if (!Zip.starts(text.signature())) {
      return null;
    }
    if (text.isCompressed()) {
      throw Format.unsupported(
          "a compressed zip archive or workbook", "Send it as it is: it compresses itself.");
    }
    Zip zip = Zip.read(file, bounds);
    if (!Format.isWorkbook(zip)) {
      return zip;
    }
    workbook = new Workbook(zip, file, bounds);
    return null;
  }

  static Refusal needless(String option, String kind) {
    return new Refusal(
        Code.BAD_REQUEST,
        "The option %s is for %s, and this file is none. Leave it out.".formatted(option, kind));
  }
}
