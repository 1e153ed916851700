package dev.berth.input.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Text in another encoding, as UTF-8. */
final class Transcoder extends BulkStream {
  private final Reader reader;
  private final Charset charset;
  private final char[] chars = new char[4096];
  private ByteBuffer pending = ByteBuffer.allocate(0);

  Transcoder(InputStream in, Charset charset) {
    this.reader = new InputStreamReader(in, charset.newDecoder());
    this.charset = charset;
  }

  @Override
  protected int fill(byte[] into, int offset, int length) throws IOException {
    if (!pending.hasRemaining() && !decodeMore()) {
      return -1;
    }
    int count = Math.min(length, pending.remaining());
    pending.get(into, offset, count);
    return count;
  }

  private boolean decodeMore() throws IOException {
    try {
      int count = reader.read(chars, 0, chars.length - 1);
      if (count < 0) {
        return false;
      }
      if (Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, reader.read(chars, count, 1));
      }
      pending = UTF_8.newEncoder().encode(CharBuffer.wrap(chars, 0, count));
      return true;
    } catch (CharacterCodingException e) {
      throw new Refusal(
          Code.MALFORMED_INPUT,
          "The file holds bytes that are not "
              + charset.name()
              + ". Name its encoding, such as encoding=windows-1252.",
          e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
