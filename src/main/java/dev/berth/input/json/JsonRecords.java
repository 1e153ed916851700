package dev.berth.input.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Blanks;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Text;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Utf8;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pass over a JSON file. Outside an array, reading goes on at the line after a broken one. */
final class JsonRecords implements Records {
  private static final Pattern LIST_OF_OBJECTS = Pattern.compile("\\[\\s*\\{");

  private enum ReadState {
    START,
    BETWEEN_OBJECTS,
    IN_ARRAY,
    AFTER_ARRAY
  }

  private final Keys keys;
  private final Bounds bounds;
  private final Tokens tokens;
  private final Window window;
  private final Members members;
  private final Blanks blanks;

  /** Null where the rows are at the top of the file. */
  private final @Nullable Lists lists;

  private ReadState state = ReadState.START;
  private long end;
  private boolean begun;
  private long elements;
  private @Nullable Refusal flaw;

  JsonRecords(
      Text text,
      Lists.@Nullable ListLocation inside,
      Keys keys,
      Predicate<String> flattens,
      Bounds bounds) {
    this.keys = keys;
    this.bounds = bounds;
    this.tokens = new Tokens(text, bounds);
    this.window = tokens.window;
    this.members = new Members(keys, flattens, bounds, tokens);
    this.blanks = new Blanks(text);
    this.lists = inside == null ? null : new Lists(tokens, inside, bounds);
  }

  @Override
  public boolean next() {
    int knownKeys = keys.size();
    int knownWidth = keys.width();
    flaw = null;
    begun = false;
    window.release(end);
    try {
      if (!readRow()) {
        return false;
      }
    } catch (IOException e) {
      skipBrokenLine(e);
    }
    blanks.countRow(end - tokens.start());
    if (flaw != null) {
      keys.truncate(knownKeys, knownWidth);
    }
    return true;
  }

  @Override
  public long line() {
    return tokens.line();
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
    long start = tokens.start();
    int length = (int) Math.min(end - start, Utf8.MOST_BYTES * (characters + 1L));
    String row = new String(window.array(), window.indexOf(start), length, UTF_8);
    return length < end - start ? row : row.strip();
  }

  @Override
  public void close() {
    tokens.close();
  }

  private boolean readRow() throws IOException {
    JsonToken token = lists == null ? firstTokenOfRow() : firstTokenInList(lists);
    if (token == null) {
      return false;
    }
    tokens.keep();
    begin();
    if (state == ReadState.AFTER_ARRAY) {
      throw Flaws.afterArray(line(), token == JsonToken.START_ARRAY);
    }
    if (token == JsonToken.START_OBJECT) {
      members.read();
    } else if (token == JsonToken.START_ARRAY) {
      members.skipNested(0);
    } else {
      tokens.parser().finishToken();
    }
    end = tokens.position();
    if (end - tokens.start() > bounds.rowBytes()) {
      throw bounds.rowTooLong(line());
    }
    flaw = check(token);
    elements++;
    return true;
  }

  private @Nullable JsonToken firstTokenOfRow() throws IOException {
    JsonToken token = tokens.next();
    if (state == ReadState.START) {
      state = token == JsonToken.START_ARRAY ? ReadState.IN_ARRAY : ReadState.BETWEEN_OBJECTS;
      token = state == ReadState.IN_ARRAY ? tokens.next() : token;
    }
    if (state == ReadState.IN_ARRAY && token == JsonToken.END_ARRAY) {
      state = ReadState.AFTER_ARRAY;
      token = tokens.next();
    }
    return token;
  }

  private @Nullable JsonToken firstTokenInList(Lists inside) throws IOException {
    JsonToken token = state == ReadState.IN_ARRAY ? tokens.next() : JsonToken.END_ARRAY;
    while (token == JsonToken.END_ARRAY) {
      try {
        if (!inside.next()) {
          return null;
        }
      } catch (IOException e) {
        throw tokens.refusal(e);
      }
      state = ReadState.IN_ARRAY;
      end = tokens.position();
      token = tokens.next();
    }
    return token;
  }

  private @Nullable Refusal check(JsonToken first) {
    if (!Utf8.isValid(window.array(), window.indexOf(tokens.start()), window.indexOf(end))) {
      return Flaws.notUtf8(line());
    }
    if (first != JsonToken.START_OBJECT) {
      boolean nested =
          lists == null
              && state == ReadState.IN_ARRAY
              && LIST_OF_OBJECTS.matcher(text(100)).lookingAt();
      return nested ? Flaws.nestedList(line(), elements) : Flaws.notAnObject(line());
    }
    String key = members.repeatedKey;
    if (key != null) {
      return Flaws.repeatedKey(line(), key);
    }
    return null;
  }

  private void begin() {
    blanks.countBlank(tokens.start() - end, line());
    begun = true;
  }

  private void skipBrokenLine(IOException failure) {
    if (!Tokens.isOfSyntax(failure)) {
      throw tokens.refusal(failure);
    }
    try {
      if (!begun) {
        long position = end;
        while (isSpace(window.byteAt(position))) {
          position++;
        }
        tokens.keepFrom(position, tokens.currentLine());
        begin();
      }
      flaw = tokens.refusal(failure);
      if (state == ReadState.IN_ARRAY || state == ReadState.AFTER_ARRAY) {
        throw flaw;
      }
      end = endOfLine();
      state = ReadState.BETWEEN_OBJECTS;
      tokens.restart(null, end, line());
    } catch (IOException e) {
      throw tokens.refusal(e);
    }
  }

  private long endOfLine() throws IOException {
    long position = tokens.start();
    for (int b = window.byteAt(position); b >= 0 && b != '\n' && b != '\r'; ) {
      b = window.byteAt(++position);
    }
    return position;
  }

  private static boolean isSpace(int b) {
    return b == ' ' || b == '\t' || b == '\r' || b == '\n';
  }
}
