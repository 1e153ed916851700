package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Text for the database to read. A JSON array bound for an array column is spelled as one. */
final class OtherConverter extends Converter {
  private final TextConverter text;
  private final JsonConverter json;
  private final boolean array;

  OtherConverter(ColumnType type, ColumnState state) {
    super(type, false, state);
    text = new TextConverter(type, false, state);
    json = new JsonConverter(type, state);
    array = type.sql().endsWith("[]");
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (cell.isText() && cell.start == cell.end) {
      row.setNull(column);
      return null;
    }
    if (!array || cell.start == cell.end || cell.bytes[cell.start] != '[') {
      return text.parse(cell, row, column);
    }
    Cell value = new Cell();
    value.set(Cell.Form.NESTED, cell.bytes, cell.start, cell.end);
    Fault fault = json.parse(value, row, column);
    if (fault != null) {
      // PostgreSQL's own spelling may start with bounds, as in [0:1]={a,b}.
      return cell.form == Cell.Form.NESTED ? fault : text.parse(cell, row, column);
    }
    try {
      value.set(Cell.Form.LITERAL, arrayLiteral(value));
    } catch (IOException e) {
      // The JSON is valid, so an element has passed the parser's bound on strings.
      return Fault.TOO_LONG;
    }
    return text.parse(value, row, column);
  }

  private String arrayLiteral(Cell cell) throws IOException {
    StringBuilder literal = new StringBuilder();
    try (JsonParser parser = json.parser(cell)) {
      JsonToken previous = JsonToken.START_ARRAY;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (previous != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          literal.append(',');
        }
        literal.append(
            switch (token) {
              case START_ARRAY -> "{";
              case END_ARRAY -> "}";
              case VALUE_NULL -> "NULL";
              case START_OBJECT -> quote(objectText(cell, parser));
              case VALUE_STRING -> quote(stringText(parser));
              default -> parser.getText();
            });
        previous = token;
      }
    }
    return literal.toString();
  }

  private String stringText(JsonParser parser) throws IOException {
    return type.sql().startsWith("json") ? JsonText.quote(parser.getText()) : parser.getText();
  }

  private static String objectText(Cell cell, JsonParser parser) throws IOException {
    int from = (int) parser.currentTokenLocation().getByteOffset();
    int to = (int) parser.skipChildren().currentLocation().getByteOffset();
    return new String(cell.bytes, cell.start + from, to - from, UTF_8);
  }

  private static String quote(String element) {
    return '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
