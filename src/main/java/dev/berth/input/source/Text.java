package dev.berth.input.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;

/** A text file as UTF-8, without its compression and its byte order mark. */
public final class Text {
  private static final int HEAD_BYTES = 4096;

  private record Mark(String bytes, Charset charset) {}

  // UTF-32's little-endian mark starts with UTF-16's, so it comes first.
  private static final List<Mark> MARKS =
      List.of(
          new Mark("\u00ef\u00bb\u00bf", UTF_8),
          new Mark("\u00ff\u00fe\0\0", Charset.forName("UTF-32LE")),
          new Mark("\0\0\u00fe\u00ff", Charset.forName("UTF-32BE")),
          new Mark("\u00ff\u00fe", UTF_16LE),
          new Mark("\u00fe\u00ff", UTF_16BE));

  private final FileBytes file;
  private final Bounds bounds;
  private final Compression compression;
  private final String signature;
  private final Mark mark;

  /** Looks at a file's first bytes. A byte order mark outranks the encoding given. */
  public Text(FileBytes file, Charset encoding, Bounds bounds) {
    this.file = file;
    this.bounds = bounds;
    String raw = head(file.streamFrom(0), Compression.NONE);
    compression = Compression.of(raw);
    String first = compression == Compression.NONE ? raw : head(decompress(0), compression);
    signature = first;
    mark =
        MARKS.stream()
            .filter(known -> first.startsWith(known.bytes()))
            .findFirst()
            .orElse(new Mark("", encoding));
  }

  public boolean isCompressed() {
    return compression != Compression.NONE;
  }

  /** Whether the text was sent in fewer bytes than it has: compressed, or in an archive. */
  boolean isExpanded() {
    return isCompressed() || file.isUnpacked();
  }

  /** The first bytes after decompression, one to a character. */
  public String signature() {
    return signature;
  }

  /** The first bytes of the UTF-8, one to a character. */
  public String head() {
    return mark.charset().equals(UTF_8)
        ? signature.substring(mark.bytes().length())
        : head(open(), compression);
  }

  /** Opens the UTF-8 at its start. */
  public InputStream open() {
    InputStream in = decompress(mark.bytes().length());
    return mark.charset().equals(UTF_8) ? in : new Transcoder(in, mark.charset());
  }

  /** What a checked failure of an opened stream means: only decompression has any. */
  public Refusal refusal(IOException failure) {
    return compression.damaged(failure);
  }

  /** Skips its first bytes on the first read, so that it can be closed if skipping fails. */
  private InputStream decompress(int skipped) {
    InputStream in;
    try {
      in = compression.unwrap(file, bounds);
    } catch (IOException e) {
      throw compression.damaged(e);
    }
    return new BulkStream() {
      private long total;

      @Override
      protected int fill(byte[] into, int offset, int length) throws IOException {
        if (total < skipped) {
          total = in.readNBytes(skipped).length;
        }
        if (isCompressed()) {
          file.checkCancelled();
        }
        int count = in.read(into, offset, length);
        total += Math.max(0, count);
        bounds.checkFile(total);
        return count;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  private static String head(InputStream in, Compression compression) {
    try (in) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    } catch (IOException e) {
      throw compression.damaged(e);
    }
  }
}
