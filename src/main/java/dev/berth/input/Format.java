package dev.berth.input;

import dev.berth.input.source.Text;
import dev.berth.input.xlsx.Workbook;
import dev.berth.input.zip.Member;
import dev.berth.input.zip.Zip;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats that Berth reads, and how a file shows which it is. */
enum Format {
  CSV,
  TSV,
  /** The text that PostgreSQL's COPY and MySQL's INTO OUTFILE write. */
  PGTEXT,
  /** Objects, an array of them, or a document with such an array inside. */
  JSON,
  /** The same, except that an object is a row whatever it holds. */
  NDJSON,
  PARQUET,
  XLSX;

  private static final Pattern JSON_START =
      Pattern.compile(
          "\\s*+(?:\\{\\s*+(?:[\"}]|$)|\\[\\s*+(?:[\\[\\]{\"]|[-0-9.]++\\s*+[,\\]]\\s*+(?![\\[,])|$))");
  private static final Pattern MARKUP_START =
      Pattern.compile("(?i)\\s*+<(?:\\?xml|!doctype|html|table)");

  /** Magic numbers, as Latin-1, and the kinds of file that they identify. */
  private static final Map<String, String> FOREIGN =
      Map.ofEntries(
          Map.entry("%PDF-", "a PDF document"),
          Map.entry("\u0089PNG", "a PNG image"),
          Map.entry("\u00ff\u00d8\u00ff", "a JPEG image"),
          Map.entry("\u00fd7zXZ", "an xz archive"),
          Map.entry("7z\u00bc\u00af", "a 7z archive"),
          Map.entry("Rar!\u001a", "a RAR archive"),
          Map.entry("\4\"M\u0018", "an LZ4 archive"),
          Map.entry("\u001f\u008b", "a gzip archive inside another archive"),
          Map.entry("SQLite format 3\0", "an SQLite database"),
          Map.entry("Obj\1", "an Avro file"),
          Map.entry("ARROW1\0", "an Arrow file"),
          Map.entry("PARE\u0015", "an encrypted Parquet file"));

  /** Members of a zip that identify it as a kind of document. */
  private static final Map<String, String> DOCUMENTS =
      Map.of(
          "xl/workbook.bin", "a binary Excel workbook (.xlsb)",
          "META-INF/manifest.xml", "an OpenDocument file, such as a spreadsheet (.ods)",
          "Index/Document.iwa", "a document of Apple's Numbers",
          "word/document.xml", "a Word document",
          "ppt/presentation.xml", "a PowerPoint presentation");

  private static final String SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV";

  static Format named(String option) {
    return valueOf(option.toUpperCase(Locale.ROOT));
  }

  /** The format that a {@code Content-Type} names, if it names one. */
  static @Nullable Format ofContentType(String contentType) {
    return switch (contentType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT)) {
      case "text/csv", "application/csv" -> CSV;
      case "text/tab-separated-values", "text/tsv" -> TSV;
      case "application/json" -> JSON;
      case "application/x-ndjson",
          "application/ndjson",
          "application/jsonl",
          "application/jsonlines",
          "application/x-jsonlines" ->
          NDJSON;
      case "application/vnd.apache.parquet", "application/parquet", "application/x-parquet" ->
          PARQUET;
      default -> null;
    };
  }

  /** The format of a file: the declared one, unless its first bytes rule that out. */
  static Format of(Text text, @Nullable Format declared) {
    String signature = text.signature();
    // A heading may start with PAR1 too, but goes on with text.
    if (signature.startsWith("PAR1") && signature.chars().limit(12).anyMatch(Format::isBinary)) {
      if (text.isCompressed()) {
        throw unsupported("a compressed Parquet file", "Send it as it is: it compresses itself.");
      }
      if (declared != null && declared != PARQUET) {
        throw unsupported("Parquet, not " + declared, "Set format=parquet.");
      }
      return PARQUET;
    }
    // InputFile has already taken the file out of any zip that is no workbook.
    if (Zip.starts(signature)) {
      if (declared != null && declared != XLSX) {
        throw unsupported("an Excel workbook, not " + declared, "Set format=xlsx.");
      }
      return XLSX;
    }
    refuseForeign(signature);
    if (declared == XLSX) {
      throw unsupported("no workbook, whatever its name", "Leave format out.");
    }
    if (declared == PARQUET) {
      return PARQUET;
    }
    String head = text.head();
    if (head.chars().takeWhile(c -> c != '\n' && c != '\r').anyMatch(c -> c == 0)
        || (declared == null && isMostlyBinary(head))) {
      throw unsupported(
          "binary data, or UTF-16 without a byte order mark",
          "Send CSV, JSON, Parquet or .xlsx, or name the encoding, such as encoding=utf-16le.");
    }
    if (declared != null) {
      return declared;
    }
    if (MARKUP_START.matcher(head).lookingAt()) {
      throw unsupported("HTML or XML", "Send CSV, JSON, Parquet or .xlsx.");
    }
    return startsAsJson(head) ? JSON : CSV;
  }

  /** Whether a zip is a workbook and no plain archive. Any other document is refused. */
  static boolean isWorkbook(Zip zip) {
    for (Member member : zip.members()) {
      String document = DOCUMENTS.get(member.name());
      if (document != null) {
        throw unsupported(document, SAVE_AS + ".");
      }
    }
    return Workbook.isPackage(zip);
  }

  static boolean startsAsJson(String head) {
    return JSON_START.matcher(head).lookingAt();
  }

  private static void refuseForeign(String signature) {
    String advice =
        "Send CSV, JSON, Parquet or .xlsx, or a zip of one; text may be in gzip or zstd.";
    for (Map.Entry<String, String> known : FOREIGN.entrySet()) {
      if (signature.startsWith(known.getKey())) {
        throw unsupported(known.getValue(), advice);
      }
    }
    // Excel puts an encrypted .xlsx into the container of .xls.
    if (signature.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      throw unsupported(
          "an old Excel workbook (.xls), or one that is encrypted",
          SAVE_AS + ", without a password.");
    }
    if (signature.startsWith("BZh") && signature.startsWith("1AY&SY", 4)) {
      throw unsupported("a bzip2 archive", advice);
    }
    if (signature.startsWith("ustar", 257) && signature.charAt(256) == 0) {
      throw unsupported("a tar archive", advice);
    }
  }

  private static boolean isMostlyBinary(String head) {
    int length = Math.min(head.length(), 512);
    int binary = 0;
    for (int i = 0; i < length; i++) {
      binary += isBinary(head.charAt(i)) ? 1 : 0;
    }
    return binary > 8 && binary > length / 16;
  }

  /** Whether a byte is a control character that neither text nor its separators use. */
  private static boolean isBinary(int c) {
    return c != 1 && (c < '\t' || (c > '\r' && c < 0x1B));
  }

  static Refusal unsupported(String looks, String advice) {
    return new Refusal(Code.UNSUPPORTED_FORMAT, "The file looks like " + looks + ". " + advice);
  }
}
