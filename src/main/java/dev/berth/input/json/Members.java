package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import dev.berth.input.value.Cell;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes one object's members from the parser into cells, one for each key of the file. Jackson only
 * checks strings and nested values: their cells refer to the file's own bytes.
 */
final class Members {
  /** No database has names near this long, and a thousand of them are held for the whole load. */
  private static final int MAX_KEY_LENGTH = 1024;

  private final Keys keys;
  private final Bounds bounds;
  private final Window window;
  private final Literals literals = new Literals();
  private Member[] members = new Member[0];
  private long row;

  Cell[] cells = new Cell[0];

  /** A key that the object has twice, if there is one. */
  @Nullable String repeatedKey;

  /** Where a key's value lies in the file, as of the last row that had the key. */
  private static final class Member {
    long row;
    Cell.Form form = Cell.Form.NULL;
    long start;
    long end;
  }

  Members(Keys keys, Bounds bounds, Window window) {
    this.keys = keys;
    this.bounds = bounds;
    this.window = window;
    makeRoom(keys.size());
  }

  /** Reads to the end of the object just begun; {@code origin} is the parser's file position. */
  void read(JsonParser parser, long origin, long line) throws IOException {
    row++;
    literals.clear();
    repeatedKey = null;
    for (int index = nextKey(parser, 0, line);
        index >= 0;
        index = nextKey(parser, index + 1, line)) {
      Member member = members[index];
      if (member.row == row) {
        repeatedKey = parser.currentName();
      }
      member.row = row;
      switch (parser.nextToken()) {
        case VALUE_NULL -> member.form = Cell.Form.NULL;
        case VALUE_STRING -> {
          member.form = Cell.Form.STRING;
          member.start = origin + parser.currentTokenLocation().getByteOffset() + 1;
        }
        case START_OBJECT, START_ARRAY -> {
          member.form = Cell.Form.NESTED;
          member.start = origin + parser.currentTokenLocation().getByteOffset();
          skipNested(parser, bounds, line);
          member.end = origin + parser.currentLocation().getByteOffset();
        }
        default -> {
          member.form = Cell.Form.LITERAL;
          literals.copy(parser, cells[index]);
        }
      }
    }
    fillCells();
  }

  /** Reads to the end of the object or array just begun. */
  static void skipNested(JsonParser parser, Bounds bounds, long line) throws IOException {
    for (int depth = 1; depth > 0; ) {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth > bounds.jsonDepth()) {
        throw bounds.tooDeep(line);
      }
    }
  }

  /** The next key's number, or -1 at the object's end. Most files repeat one order of keys. */
  private int nextKey(JsonParser parser, int expected, long line) throws IOException {
    if (expected >= keys.size()) {
      parser.nextToken();
    } else if (parser.nextFieldName(keys.serialized(expected))) {
      return expected;
    }
    if (parser.currentToken() != JsonToken.FIELD_NAME) {
      return -1;
    }
    String key = parser.currentName();
    if (key.length() > MAX_KEY_LENGTH) {
      throw Flaws.keyTooLong(line, key, MAX_KEY_LENGTH);
    }
    int index = keys.indexOf(key);
    if (index >= bounds.columns()) {
      throw bounds.tooManyColumns(line);
    }
    makeRoom(index + 1);
    return index;
  }

  /** Comes last, because until the object has ended the window may move its bytes. */
  private void fillCells() {
    byte[] bytes = window.array();
    for (int i = 0; i < keys.size(); i++) {
      Member member = members[i];
      switch (member.row == row ? member.form : Cell.Form.NULL) {
        case NULL -> cells[i].setNull();
        case STRING -> literals.unquote(bytes, window.indexOf(member.start), cells[i]);
        case NESTED ->
            cells[i].set(
                Cell.Form.NESTED, bytes, window.indexOf(member.start), window.indexOf(member.end));
        default -> {}
      }
    }
  }

  private void makeRoom(int count) {
    int old = cells.length;
    if (count > old) {
      cells = Arrays.copyOf(cells, Math.max(count, 2 * old));
      members = Arrays.copyOf(members, cells.length);
      for (int i = old; i < cells.length; i++) {
        cells[i] = new Cell();
        members[i] = new Member();
      }
    }
  }
}
