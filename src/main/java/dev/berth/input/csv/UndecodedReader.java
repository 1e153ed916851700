package dev.berth.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.function.LongConsumer;

/**
 * Hands UTF-8 to FastCSV one byte to a character, so that text is never decoded and encoded again.
 * That leaves the characters above 255 free for two things that FastCSV lacks: an escaped byte
 * travels as 256 plus its value, which the tokeniser takes for plain text, and a last line of
 * {@link #END} shows whether the file ended inside quotes.
 */
final class UndecodedReader extends Reader {
  static final char END = '\uFFFF';
  private static final int ESCAPED = 0x100;

  /** A small file costs little memory to open, and a large one few reads. */
  private static final int FIRST_CHUNK_BYTES = 8192;

  private static final int CHUNK_BYTES = 64 * 1024;

  private final InputStream in;
  private final Dialect dialect;
  private final LongConsumer beforeRead;
  private final Chunk chunk;
  private final CharsetDecoder widener = ISO_8859_1.newDecoder();
  private ByteBuffer bytes = ByteBuffer.allocate(FIRST_CHUNK_BYTES + Long.BYTES).limit(0);
  private final CharBuffer ending = CharBuffer.wrap("\n" + END);
  private long linesToSkip;
  private boolean afterReturn;
  private long delivered;

  /**
   * Tells {@code beforeRead} how many characters it has delivered, each time it is asked for more.
   */
  UndecodedReader(InputStream in, Dialect dialect, Chunk chunk, LongConsumer beforeRead) {
    this.chunk = chunk;
    this.in = in;
    this.dialect = dialect;
    this.beforeRead = beforeRead;
    this.linesToSkip = dialect.skipLines();
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    beforeRead.accept(delivered);
    chunk.clear();
    skipLines();
    CharBuffer out = CharBuffer.wrap(into, offset, length);
    if (!hasBytes()) {
      return ending.hasRemaining() ? deliverEnding(into, offset, length) : -1;
    }
    if (dialect.escape() == CsvOptions.NONE) {
      chunk.set(into, offset, bytes.array(), bytes.position());
      widener.decode(bytes, out, false);
    } else {
      unescape(out);
    }
    delivered += out.position() - offset;
    return out.position() - offset;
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

  private void unescape(CharBuffer out) throws IOException {
    while (out.hasRemaining() && bytes.hasRemaining()) {
      int c = bytes.get() & 0xFF;
      if (c == dialect.escape() && hasBytes() && isEscapable(bytes.get(bytes.position()))) {
        c = ESCAPED + bytes.get();
      }
      out.put((char) c);
    }
  }

  private boolean isEscapable(byte b) {
    return b == dialect.quote() || b == dialect.escape() || b == dialect.separator().charAt(0);
  }

  private void skipLines() throws IOException {
    while ((linesToSkip > 0 || afterReturn) && hasBytes()) {
      byte b = bytes.get(bytes.position());
      if (afterReturn && b != '\n') {
        afterReturn = false;
        continue;
      }
      bytes.get();
      linesToSkip -= b == '\r' || (b == '\n' && !afterReturn) ? 1 : 0;
      afterReturn = b == '\r';
    }
  }

  private boolean hasBytes() throws IOException {
    if (!bytes.hasRemaining()) {
      if (delivered > 4 * CHUNK_BYTES && bytes.capacity() < CHUNK_BYTES) {
        bytes = ByteBuffer.allocate(CHUNK_BYTES + Long.BYTES);
      }
      int count = in.read(bytes.array(), 0, bytes.capacity() - Long.BYTES);
      bytes.limit(Math.max(0, count)).position(0);
    }
    return bytes.hasRemaining();
  }
}
