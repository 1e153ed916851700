package dev.berth.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands UTF-8 to FastCSV one byte to a character, so that text is never decoded and encoded again.
 * That leaves the characters above 255 free for what FastCSV lacks. An escaped byte and the first
 * byte of a comment travel with a higher byte, which a field drops again, and a last line of {@link
 * #END} shows whether the file ended inside quotes.
 */
final class UndecodedReader extends Reader {
  static final char END = '\uFFFF';
  private static final int ESCAPED = 0x100;
  private static final int COMMENT = 0x200;

  /** Marks the last byte of an escaped line break. */
  static final int LINE_BREAK = 0x300;

  /** A small file costs little memory to open, and a large one few reads. */
  private static final int FIRST_CHUNK_BYTES = 8192;

  private static final int CHUNK_BYTES = 64 * 1024;

  private final InputStream in;
  private final CsvDialect dialect;
  private final LongConsumer beforeRead;
  private final Chunk chunk;
  private final byte[] comment;
  private final @Nullable RawLines lines;
  private final CharsetDecoder widener = ISO_8859_1.newDecoder();
  private ByteBuffer bytes = ByteBuffer.allocate(FIRST_CHUNK_BYTES + Long.BYTES).limit(0);
  private final CharBuffer ending = CharBuffer.wrap("\n" + END);
  private long linesToSkip;
  private boolean afterReturn;
  private boolean atLineStart = true;
  private boolean inComment;
  private boolean inEscapedBreak;
  private boolean seeksBackslash;
  private boolean sawBackslash;
  private long delivered;

  /**
   * Tells {@code beforeRead} how many characters it has delivered, each time it is asked for more.
   *
   * @param lines if given, gets what is delivered, and each read ends with its line
   */
  UndecodedReader(
      InputStream in,
      CsvDialect dialect,
      Chunk chunk,
      @Nullable RawLines lines,
      LongConsumer beforeRead) {
    this.chunk = chunk;
    this.in = in;
    this.dialect = dialect;
    this.beforeRead = beforeRead;
    this.lines = lines;
    this.linesToSkip = lines == null ? dialect.skipLines() : lines.first() - 1;
    String mark = dialect.comment();
    this.comment = mark == null ? new byte[0] : mark.getBytes(UTF_8);
  }

  /** The character that starts a comment, as FastCSV sees it. */
  char commentCharacter() {
    return (char) (COMMENT + (comment.length == 0 ? 0 : comment[0] & 0xFF));
  }

  void seekBackslash() {
    seeksBackslash = true;
  }

  /** Whether any byte read since {@link #seekBackslash} was one. */
  boolean sawBackslash() {
    return sawBackslash;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    beforeRead.accept(delivered);
    chunk.clear();
    skipLines();
    CharBuffer out = CharBuffer.wrap(into, offset, length);
    if (!has(1)) {
      return ending.hasRemaining() ? deliverEnding(into, offset, length) : -1;
    }
    if (lines != null || dialect.needsTranslation()) {
      translate(out);
    } else {
      chunk.set(into, offset, bytes.array(), bytes.position());
      widener.decode(bytes, out, false);
    }
    delivered += out.position() - offset;
    return out.position() - offset;
  }

  /** Reads the rest of the present line, where each read ends with its line. */
  void finishLine() throws IOException {
    char[] rest = new char[256];
    while (!atLineStart && has(1)) {
      read(rest, 0, rest.length);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int deliverEnding(char[] into, int offset, int length) {
    int count = Math.min(length, ending.remaining());
    ending.get(into, offset, count);
    return count;
  }

  private void translate(CharBuffer out) throws IOException {
    do {
      boolean marked = atLineStart && startsComment();
      inComment = atLineStart ? marked : inComment;
      int c = take();
      boolean escaped = inEscapedBreak;
      if (c == dialect.escape() && has(1) && isEscapable(peek())) {
        c = take();
        escaped = true;
      }
      boolean endsLine = c == '\n' || (c == '\r' && !(has(1) && peek() == '\n'));
      inEscapedBreak = escaped && c == '\r' && !endsLine;
      atLineStart = endsLine && !escaped;
      if (endsLine && lines != null) {
        lines.endLine();
      }
      out.put((char) (c + (marked ? COMMENT : !escaped ? 0 : endsLine ? LINE_BREAK : ESCAPED)));
    } while (out.hasRemaining() && bytes.hasRemaining() && !(atLineStart && lines != null));
  }

  private int take() {
    byte b = bytes.get();
    if (lines != null) {
      lines.add(b);
    }
    return b & 0xFF;
  }

  private byte peek() {
    return bytes.get(bytes.position());
  }

  private boolean startsComment() throws IOException {
    int length = comment.length;
    return length > 0
        && has(length)
        && Arrays.equals(
            comment, 0, length, bytes.array(), bytes.position(), bytes.position() + length);
  }

  private boolean isEscapable(byte b) {
    return b == dialect.quote()
        || b == dialect.escape()
        || b == dialect.separator().charAt(0)
        || (!inComment && (b == '\n' || b == '\r'));
  }

  private void skipLines() throws IOException {
    while ((linesToSkip > 0 || afterReturn) && has(1)) {
      byte b = peek();
      if (afterReturn && b != '\n') {
        afterReturn = false;
        continue;
      }
      bytes.get();
      linesToSkip -= b == '\r' || (b == '\n' && !afterReturn) ? 1 : 0;
      afterReturn = b == '\r';
    }
  }

  /** Whether so many more bytes are there. It reads them if need be. */
  private boolean has(int wanted) throws IOException {
    while (bytes.remaining() < wanted) {
      boolean grows = delivered > 4 * CHUNK_BYTES && bytes.capacity() < CHUNK_BYTES;
      bytes = grows ? ByteBuffer.allocate(CHUNK_BYTES + Long.BYTES).put(bytes) : bytes.compact();
      int kept = bytes.position();
      int count = in.read(bytes.array(), kept, bytes.capacity() - Long.BYTES - kept);
      bytes.limit(kept + Math.max(0, count)).position(0);
      if (count <= 0) {
        return false;
      }
      if (seeksBackslash && !sawBackslash) {
        // The JDK searches a string many bytes at a time.
        sawBackslash = new String(bytes.array(), kept, count, ISO_8859_1).indexOf('\\') >= 0;
      }
    }
    return true;
  }
}
