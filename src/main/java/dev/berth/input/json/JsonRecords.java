package dev.berth.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.berth.input.source.Blanks;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Text;
import dev.berth.input.value.Cell;
import dev.berth.input.value.JsonText;
import dev.berth.input.value.Utf8;
import dev.berth.wire.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over a JSON file. Outside an array, reading goes on at the line after a broken one. */
final class JsonRecords implements Records {
  /** A parser hoards the keys that it meets, and counts its lines in an int. */
  private static final int BYTES_PER_PARSER = 256 * 1024;

  private enum Place {
    START,
    BETWEEN_OBJECTS,
    IN_ARRAY,
    AFTER_ARRAY
  }

  private final Text text;
  private final Keys keys;
  private final Bounds bounds;
  private final Window window;
  private final Members members;
  private final Blanks blanks;

  private JsonParser parser;

  // The file position at which the parser began, and the number of lines before it.
  private long origin;
  private long linesBefore;

  private Place place = Place.START;
  private long line = 1;
  private long start;
  private long end;
  private boolean begun;
  private @Nullable Refusal flaw;

  JsonRecords(Text text, Keys keys, Bounds bounds) {
    this.text = text;
    this.keys = keys;
    this.bounds = bounds;
    this.window = new Window(text.open(), bounds);
    this.members = new Members(keys, bounds, window);
    this.blanks = new Blanks(text);
    try {
      this.parser = JsonText.newFactory().createParser(window);
    } catch (IOException e) {
      window.dispose();
      throw text.refusal(e);
    } catch (RuntimeException e) {
      window.dispose();
      throw e;
    }
  }

  @Override
  public boolean next() {
    int knownKeys = keys.size();
    flaw = null;
    begun = false;
    window.release(end);
    try {
      try {
        if (!readRow()) {
          return false;
        }
      } catch (StreamConstraintsException e) {
        throw Flaws.tokenTooLong(line, e);
      } catch (JsonProcessingException e) {
        skipBrokenLine(e);
      }
    } catch (IOException e) {
      throw text.refusal(e);
    }
    blanks.countRow(end - start);
    if (flaw != null) {
      keys.truncate(knownKeys);
    }
    return true;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public Cell[] cells() {
    return members.cells;
  }

  @Override
  public @Nullable Refusal flaw() {
    return flaw;
  }

  @Override
  public String text(int characters) {
    int length = (int) Math.min(end - start, Utf8.MOST_BYTES * (characters + 1L));
    String row = new String(window.array(), window.indexOf(start), length, UTF_8);
    return length < end - start ? row : row.strip();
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

  private boolean readRow() throws IOException {
    if (end - origin > BYTES_PER_PARSER) {
      restart(linesBefore + parser.currentLocation().getLineNr());
    }
    JsonToken token = firstTokenOfRow();
    if (token == null) {
      return false;
    }
    JsonLocation location = parser.currentTokenLocation();
    begin(origin + location.getByteOffset(), linesBefore + location.getLineNr());
    if (place == Place.AFTER_ARRAY) {
      throw Flaws.afterArray(line);
    }
    if (token == JsonToken.START_OBJECT) {
      members.read(parser, origin, line);
    } else if (token == JsonToken.START_ARRAY) {
      Members.skipNested(parser, bounds, line);
    } else {
      parser.finishToken();
    }
    end = origin + parser.currentLocation().getByteOffset();
    if (end - start > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    flaw = check(token);
    return true;
  }

  private @Nullable JsonToken firstTokenOfRow() throws IOException {
    JsonToken token = parser.nextToken();
    if (place == Place.START) {
      place = token == JsonToken.START_ARRAY ? Place.IN_ARRAY : Place.BETWEEN_OBJECTS;
      token = place == Place.IN_ARRAY ? parser.nextToken() : token;
    }
    if (place == Place.IN_ARRAY && token == JsonToken.END_ARRAY) {
      place = Place.AFTER_ARRAY;
      token = parser.nextToken();
    }
    return token;
  }

  private @Nullable Refusal check(JsonToken first) {
    if (!Utf8.isValid(window.array(), window.indexOf(start), window.indexOf(end))) {
      return Flaws.notUtf8(line);
    }
    if (first != JsonToken.START_OBJECT) {
      return Flaws.notAnObject(line);
    }
    String key = members.repeatedKey;
    if (key != null) {
      return Flaws.repeatedKey(line, key);
    }
    return null;
  }

  private void begin(long position, long atLine) {
    blanks.countBlank(position - end, atLine);
    start = position;
    line = atLine;
    begun = true;
    window.keepFrom(start, line);
  }

  private void skipBrokenLine(JsonProcessingException fault) throws IOException {
    long faultLine = linesBefore + parser.currentLocation().getLineNr();
    if (!begun) {
      long position = end;
      while (isSpace(window.byteAt(position))) {
        position++;
      }
      begin(position, faultLine);
    }
    String reason = String.valueOf(fault.getOriginalMessage());
    flaw =
        reason.contains("UTF-8") && !begunLineIsUtf8()
            ? Flaws.notUtf8(line)
            : Flaws.notJson(line, reason, faultLine);
    if (place == Place.IN_ARRAY || place == Place.AFTER_ARRAY) {
      throw flaw;
    }
    end = endOfLine();
    place = Place.BETWEEN_OBJECTS;
    restart(line);
  }

  /** Goes on with a new parser from the end of the last row, which is on this line. */
  private void restart(long atLine) throws IOException {
    byte[] lead = (place == Place.IN_ARRAY ? "[{}" : "").getBytes(UTF_8);
    origin = end - lead.length;
    linesBefore = atLine - 1;
    window.rewindTo(end);
    parser.close();
    InputStream rest = new SequenceInputStream(new ByteArrayInputStream(lead), window);
    parser = JsonText.newFactory().createParser(rest);
    for (int i = 0; i < lead.length; i++) {
      parser.nextToken();
    }
  }

  /** Jackson also blames the encoding for a sound character that stands outside any string. */
  private boolean begunLineIsUtf8() throws IOException {
    long to = Math.max(endOfLine(), origin + parser.currentLocation().getByteOffset());
    return Utf8.isValid(window.array(), window.indexOf(start), window.indexOf(to));
  }

  private long endOfLine() throws IOException {
    long position = start;
    for (int b = window.byteAt(position); b >= 0 && b != '\n' && b != '\r'; ) {
      b = window.byteAt(++position);
    }
    return position;
  }

  private static boolean isSpace(int b) {
    return b == ' ' || b == '\t' || b == '\r' || b == '\n';
  }
}
