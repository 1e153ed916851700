package dev.berth.input.zip;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.FileBytes;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.value.DisplayNames;
import dev.berth.wire.Code;
import dev.berth.wire.FileName;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A zip archive whose directory has been read. It holds nothing that needs closing. */
public record Zip(List<Member> members) {
  /** The documents that publishers pack with their data. */
  private static final Pattern DOCUMENT =
      Pattern.compile("(?is)(.*/)?(readme|licen[cs]e)(\\.txt)?|.*\\.(md|pdf|html?|rtf|docx?)");

  /** Whether these first bytes, one to a character, are those of an archive. */
  public static boolean starts(String signature) {
    return signature.startsWith("PK\3\4")
        || signature.startsWith("PK\5\6")
        || signature.startsWith("PK\7\10");
  }

  /** Reads the directory, which means waiting for the whole file. */
  public static Zip read(FileBytes file, Bounds bounds) {
    try (SharedMemory.Claim claim = bounds.heap().claim();
        ZipFile zip =
            ZipFile.builder().setSeekableByteChannel(new DirectoryChannel(file, claim)).get()) {
      // The library takes the last of two joined archives, or an inner one where the end is cut
      // off.
      if (zip.getFirstLocalFileHeaderOffset() > 0) {
        throw new ZipException("Bytes come before the archive");
      }
      return new Zip(
          zip.stream()
              .unwrap()
              .filter(entry -> !entry.isDirectory())
              .<Member>map(entry -> new Member(entry, file, bounds))
              .toList());
    } catch (Refusal refusal) {
      throw refusal;
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  /** The members that somebody meant to put in, in the archive's order. */
  public List<Member> dataFiles() {
    return members.stream().filter(member -> !FileName.isClutter(member.name())).toList();
  }

  /**
   * The file that the option {@code member} names, or without it the only one that is no document.
   */
  public Member choose(@Nullable String wanted) {
    List<Member> files = dataFiles();
    if (files.isEmpty()) {
      throw new Refusal(Code.MALFORMED_INPUT, "The zip archive holds no file to load.");
    }
    List<Member> data = without(DOCUMENT, files);
    List<Member> found = wanted != null ? named(wanted, files) : data.isEmpty() ? files : data;
    if (found.size() == 1) {
      return found.get(0);
    }
    List<String> names = (found.isEmpty() ? files : found).stream().map(Member::name).toList();
    if (found.size() > 1 && names.stream().distinct().count() == 1) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The zip archive holds several files of the same name: %s. Unpack it and send one."
              .formatted(DisplayNames.of(names)));
    }
    throw new Refusal(
        Code.MALFORMED_INPUT,
        (found.isEmpty()
                ? "The zip archive has no file of the name that member gives. It holds "
                : "The zip archive holds several files: ")
            + DisplayNames.of(names)
            + ". Choose one, as in member="
            + DisplayNames.plain(names.get(0))
            + ".");
  }

  /**
   * Matches a file by its whole path, or else by the path's end. macOS spells accents as separate
   * marks.
   */
  private static List<Member> named(String wanted, List<Member> files) {
    String name = composed(wanted);
    List<Member> exact = files.stream().filter(file -> composed(file.name()).equals(name)).toList();
    return exact.isEmpty()
        ? files.stream()
            .filter(file -> slashed(composed(file.name())).endsWith("/" + slashed(name)))
            .toList()
        : exact;
  }

  private static List<Member> without(Pattern names, List<Member> files) {
    return files.stream().filter(file -> !names.matcher(slashed(file.name())).matches()).toList();
  }

  /** PowerShell's Compress-Archive has written paths with backslashes. */
  private static String slashed(String path) {
    return path.replace('\\', '/');
  }

  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  static Refusal damaged(Exception cause) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The zip archive or workbook is damaged or cut short. Save it and send it again, whole and"
            + " in one part.",
        cause);
  }
}
