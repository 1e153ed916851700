package dev.berth.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import dev.berth.input.value.JsonText;
import dev.berth.input.value.Utf8;
import dev.berth.wire.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over a file's tokens, with their positions and lines, in bounded memory. */
final class Tokens implements AutoCloseable {
  /** The parser is replaced at intervals: it caches every key, and counts lines in an int. */
  private static final int BYTES_PER_PARSER = 256 * 1024;

  final Window window;
  private final Text text;
  private JsonParser parser;

  // The file position at which the parser began, and the number of lines before it.
  private long origin;
  private long linesBefore;

  // Where the value that was last kept starts.
  private long start;
  private long line = 1;

  Tokens(Text text, Bounds bounds) {
    this.text = text;
    this.window = new Window(text.open(), bounds);
    try {
      this.parser = parserOf(window);
    } catch (IOException e) {
      window.dispose();
      throw text.refusal(e);
    } catch (RuntimeException e) {
      window.dispose();
      throw e;
    }
  }

  /** The parser, which may be another after {@link #keep} or {@link #restart}. */
  JsonParser parser() {
    return parser;
  }

  @Nullable JsonToken next() throws IOException {
    return parser.nextToken();
  }

  /** Moves on from the end of a document, whose bytes are no longer needed. */
  @Nullable JsonToken nextDocument() throws IOException {
    window.release(position());
    return next();
  }

  /** The file position of the current token. */
  long tokenStart() {
    return origin + parser.currentTokenLocation().getByteOffset();
  }

  /** The file position up to which the parser has read. */
  long position() {
    return origin + parser.currentLocation().getByteOffset();
  }

  long currentLine() {
    return linesBefore + parser.currentLocation().getLineNr();
  }

  /** Where the kept value starts. */
  long start() {
    return start;
  }

  /** The line on which the kept value starts. */
  long line() {
    return line;
  }

  /** Holds the file's bytes from the value just begun, and lets go of those before it. */
  void keep() throws IOException {
    JsonLocation location = parser.currentTokenLocation();
    keepFrom(origin + location.getByteOffset(), linesBefore + location.getLineNr());
    if (start - origin > BYTES_PER_PARSER) {
      JsonStreamContext around = parser.getParsingContext();
      restart(parser.currentToken().isStructStart() ? around.getParent() : around, start, line);
      parser.nextToken();
    }
  }

  void keepFrom(long position, long atLine) {
    start = position;
    line = atLine;
    window.keepFrom(position, atLine);
  }

  /** Goes on with a new parser from a kept position, inside the given objects and arrays. */
  void restart(@Nullable JsonStreamContext around, long position, long atLine) throws IOException {
    StringBuilder opening = new StringBuilder();
    int count = 0;
    for (JsonStreamContext open = around; open != null && !open.inRoot(); open = open.getParent()) {
      opening.insert(0, open.inArray() ? "[" : "{\"\":");
      count += open.inArray() ? 1 : 2;
    }
    byte[] lead = opening.toString().getBytes(UTF_8);
    origin = position - lead.length;
    linesBefore = atLine - 1;
    window.rewindTo(position);
    parser.close();
    parser = parserOf(new SequenceInputStream(new ByteArrayInputStream(lead), window));
    for (int i = 0; i < count; i++) {
      parser.nextToken();
    }
  }

  /** What a failure of the parser means, for the kept value. */
  Refusal refusal(IOException failure) {
    if (failure instanceof StreamConstraintsException) {
      return Flaws.tokenTooLong(line, failure);
    }
    if (!(failure instanceof JsonProcessingException fault)) {
      return text.refusal(failure);
    }
    String reason = String.valueOf(fault.getOriginalMessage());
    try {
      return reason.contains("UTF-8") && !keptIsUtf8()
          ? Flaws.notUtf8(line)
          : Flaws.notJson(line, reason, currentLine());
    } catch (IOException e) {
      return text.refusal(e);
    }
  }

  /** Whether a failure is one of syntax, after which a later line may be sound. */
  static boolean isOfSyntax(IOException failure) {
    return failure instanceof JsonProcessingException
        && !(failure instanceof StreamConstraintsException);
  }

  @Override
  public void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw text.refusal(e);
    } finally {
      window.dispose();
    }
  }

  /** Jackson also blames the encoding for a sound character that stands outside any string. */
  private boolean keptIsUtf8() throws IOException {
    long from = Math.max(start, window.firstKept());
    long to = Math.max(from, position());
    while ((window.byteAt(to) & 0xC0) == 0x80) {
      to++;
    }
    return Utf8.isValid(window.array(), window.indexOf(from), window.indexOf(to));
  }

  /** Python writes NaN and Infinity. The check of a json column's values still refuses them. */
  private static JsonParser parserOf(InputStream in) throws IOException {
    return JsonText.newFactory()
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature())
        .createParser(in);
  }
}
