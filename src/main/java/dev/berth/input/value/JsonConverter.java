package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** JSON is passed on as written, once it is sure that a database would keep all of it. */
final class JsonConverter extends Converter {
  private static final int BYTES_PER_FACTORY = 64 * 1024;

  private final KeyStack keys = new KeyStack();
  private JsonFactory factory = JsonText.newFactory();
  private long parsed;
  private final NumberText number = new NumberText();
  private final Cell token = new Cell();

  JsonConverter(ColumnType type, ColumnState state) {
    super(type, false, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = TextConverter.check(cell);
    if (fault != null) {
      return fault;
    }
    if (cell.notation == Cell.Notation.STRING) {
      return storeString(cell, row, column);
    }
    fault = validate(cell);
    return fault != null ? fault : store(cell.bytes, cell.start, cell.end, row, column);
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    return cell.isJsonAsWritten() ? super.adopt(cell, row, column) : storeString(cell, row, column);
  }

  JsonParser parser(Cell cell) throws IOException {
    JsonParser parser = factory.createParser(cell.bytes, cell.start, cell.size());
    parsed += cell.size();
    if (parsed > BYTES_PER_FACTORY) {
      factory = JsonText.newFactory();
      parsed = 0;
    }
    return parser;
  }

  private @Nullable Fault storeString(Cell cell, Row row, int column) {
    byte[] quoted = JsonText.quote(cell.text()).getBytes(UTF_8);
    return store(quoted, 0, quoted.length, row, column);
  }

  private @Nullable Fault store(byte[] bytes, int from, int to, Row row, int column) {
    row.setBytes(column, bytes, from, to - from);
    return to - from > type.max() ? Fault.TOO_LONG : null;
  }

  private @Nullable Fault validate(Cell cell) {
    try (JsonParser parser = parser(cell)) {
      int depth = 0;
      do {
        JsonToken next = parser.nextToken();
        if (next == null) {
          return Fault.NOT_JSON;
        }
        depth += next.isStructStart() ? 1 : next.isStructEnd() ? -1 : 0;
        if (depth > state.rules.jsonDepth()) {
          return Fault.TOO_DEEP;
        }
        if (!type.special() && !isStorable(next, parser)) {
          return Fault.UNSTORABLE_JSON;
        }
      } while (depth > 0);
      if (parser.nextToken() != null) {
        return Fault.NOT_JSON;
      }
      return type.special() || escapesAreText(cell) ? null : Fault.UNSTORABLE_JSON;
    } catch (IOException e) {
      return Fault.NOT_JSON;
    } finally {
      keys.clear();
    }
  }

  private boolean isStorable(JsonToken next, JsonParser parser) throws IOException {
    if (next == JsonToken.END_OBJECT) {
      return keys.closeIfDistinct();
    }
    if (next == JsonToken.START_OBJECT) {
      keys.open();
    } else if (next == JsonToken.FIELD_NAME) {
      keys.add(parser.currentName());
    }

    if (next.isNumeric()) {
      token.set(Cell.Notation.LITERAL, parser.getText());
      return number.scan(token, false) && !number.isEnormous();
    }
    return true;
  }

  /** Whether the escapes of valid JSON give neither a NUL nor half of a surrogate pair. */
  private static boolean escapesAreText(Cell cell) {
    byte[] json = cell.bytes;
    for (int i = cell.start; i < cell.end; ) {
      if (json[i] != '\\' || json[i + 1] != 'u') {
        i += json[i] == '\\' ? 2 : 1;
        continue;
      }
      int c = JsonText.escapedCodePoint(json, i);
      if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
        return false;
      }
      i += JsonText.ESCAPE_LENGTH * Character.charCount(c);
    }
    return true;
  }
}
