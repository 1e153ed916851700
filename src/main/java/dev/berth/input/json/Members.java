package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import dev.berth.input.value.Cell;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes one object's members from the parser into cells, one for each heading of the file. Jackson
 * only checks strings and nested values: their cells refer to the file's own bytes.
 */
final class Members {
  private final Keys keys;
  private final Predicate<String> flattens;
  private final Bounds bounds;
  private final Tokens tokens;
  private final Literals literals = new Literals();
  private long row;

  /** The number of the key that is likely to come next. Most files repeat one order of keys. */
  private int expected;

  Cell[] cells = new Cell[0];

  /** A key that the object has twice, if there is one. */
  @Nullable String repeatedKey;

  /** {@code flattens} tells by a heading whether the keys of its objects become headings. */
  Members(Keys keys, Predicate<String> flattens, Bounds bounds, Tokens tokens) {
    this.keys = keys;
    this.flattens = flattens;
    this.bounds = bounds;
    this.tokens = tokens;
    makeRoom(keys.width());
  }

  /** Reads to the end of the object just begun. */
  void read() throws IOException {
    row = keys.nextRow();
    literals.clear();
    repeatedKey = null;
    expected = 0;
    readInside(null, 0);
    fillCells();
  }

  /** Reads to the end of the object or array just begun, which so many others are around. */
  void skipNested(int around) throws IOException {
    JsonParser parser = tokens.parser();
    for (int depth = around + 1; depth > around; ) {
      checkDepth(depth);
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
  }

  private void readInside(@Nullable Key parent, int depth) throws IOException {
    checkDepth(depth);
    JsonParser parser = tokens.parser();
    for (Key key = nextKey(parser, parent); key != null; key = nextKey(parser, parent)) {
      if (key.row == row) {
        repeatedKey = key.heading;
      }
      key.row = row;
      expected = key.index + 1;
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT && flattens(key)) {
        key.notation = Cell.Notation.NULL;
        readInside(key, depth + 1);
      } else if (token == JsonToken.VALUE_NULL && key.flattens) {
        key.notation = Cell.Notation.NULL;
      } else {
        readValue(key, token, depth);
      }
    }
  }

  private void readValue(Key key, JsonToken token, int depth) throws IOException {
    if (key.field == Keys.NO_FIELD) {
      giveField(key);
    }
    switch (token) {
      case VALUE_NULL -> key.notation = Cell.Notation.NULL;
      case VALUE_STRING -> {
        key.notation = Cell.Notation.STRING;
        key.start = tokens.tokenStart() + 1;
      }
      case START_OBJECT, START_ARRAY -> {
        key.notation = Cell.Notation.NESTED;
        key.start = tokens.tokenStart();
        skipNested(depth);
        key.end = tokens.position();
      }
      default -> {
        key.notation = Cell.Notation.LITERAL;
        literals.copy(tokens.parser(), cells[key.field]);
      }
    }
  }

  /** The next key, or null at the object's end. */
  private @Nullable Key nextKey(JsonParser parser, @Nullable Key parent) throws IOException {
    Key likely = expected < keys.size() ? keys.get(expected) : null;
    if (likely == null || likely.parent != parent) {
      parser.nextToken();
    } else if (parser.nextFieldName(likely.serialized)) {
      return likely;
    }
    if (parser.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    Key key = keys.named(parent, parser.currentName());
    if (key.heading.length() > Keys.LONGEST) {
      throw Flaws.keyTooLong(tokens.line(), key.heading, Keys.LONGEST);
    }
    if (key.index - keys.width() > bounds.columns()) {
      throw bounds.tooManyColumns(tokens.line());
    }
    return key;
  }

  private boolean flattens(Key key) {
    if (!key.heldObject) {
      key.heldObject = true;
      key.flattens = flattens.test(key.heading);
    }
    return key.flattens;
  }

  private void giveField(Key key) {
    if (keys.width() >= bounds.columns()) {
      throw bounds.tooManyColumns(tokens.line());
    }
    keys.giveField(key);
    makeRoom(keys.width());
  }

  private void checkDepth(int depth) {
    if (depth > bounds.jsonDepth()) {
      throw bounds.tooDeep(tokens.line());
    }
  }

  /** Comes last, because until the object has ended the window may move its bytes. */
  private void fillCells() {
    Window window = tokens.window;
    byte[] bytes = window.array();
    for (int i = 0; i < keys.width(); i++) {
      Key key = keys.ofField(i);
      switch (key.row == row ? key.notation : Cell.Notation.NULL) {
        case NULL -> cells[i].setNull();
        case STRING -> literals.unquote(bytes, window.indexOf(key.start), cells[i]);
        case NESTED ->
            cells[i].set(
                Cell.Notation.NESTED, bytes, window.indexOf(key.start), window.indexOf(key.end));
        default -> {}
      }
    }
  }

  private void makeRoom(int count) {
    int old = cells.length;
    if (count > old) {
      cells = Arrays.copyOf(cells, Math.max(count, 2 * old));
      for (int i = old; i < cells.length; i++) {
        cells[i] = new Cell();
      }
    }
  }
}
