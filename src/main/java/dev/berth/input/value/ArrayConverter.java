package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An array, written as PostgreSQL writes it or as JSON. */
final class ArrayConverter extends OtherConverter {
  private final Syntax.Array array;
  private final ElementReader element;
  private final boolean checked;
  private final JsonConverter json;
  private final String punctuation;

  ArrayConverter(ColumnType type, Syntax.Array array, ColumnState state) {
    super(type, state);
    this.array = array;
    element = new ElementReader(array.element(), state);
    checked = ElementReader.needsCheck(type, state.rules);
    json = new JsonConverter(type, state);
    punctuation = "{}" + array.delimiter();
  }

  @Override
  @Nullable String respell(Cell cell) throws Misfit {
    int start = cell.firstVisible();
    byte first = start < cell.end ? cell.bytes[start] : 0;
    if (first == '[') {
      Cell value = new Cell();
      value.set(Cell.Notation.NESTED, cell.bytes, start, cell.end);
      Fault fault = json.parse(value, new Row(1), 0);
      if (fault == null) {
        return fromJson(value);
      }
      // PostgreSQL's own spelling may start with bounds, as in [0:1]={a,b}.
      Misfit.unless(fault == Fault.NOT_JSON && cell.notation != Cell.Notation.NESTED, fault);
    }
    return first == '{' && !checked ? null : fromLiteral(cell.text());
  }

  @Override
  ConventionClues clues() {
    return state.orders;
  }

  /** Whether the dimensions agree is left to the database. */
  private String fromLiteral(String text) throws Misfit {
    Literal literal = new Literal(text, Fault.NOT_ARRAY);
    while (!literal.take("{")) {
      literal.require("[+-0123456789:]=");
    }
    while (!literal.isAtEnd()) {
      if (!literal.take(punctuation)) {
        literal.element(element, punctuation);
      }
    }
    return literal.finish();
  }

  private String fromJson(Cell cell) throws Misfit {
    StringBuilder literal = new StringBuilder();
    try (JsonParser parser = json.parser(cell)) {
      JsonToken previous = JsonToken.START_ARRAY;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (previous != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          literal.append(array.delimiter());
        }
        boolean isElement =
            token == JsonToken.START_OBJECT
                || (token == JsonToken.START_ARRAY
                    && !literal.isEmpty()
                    && array.element().syntax() instanceof Syntax.Array);
        literal.append(isElement ? element.quoted(nestedText(cell, parser)) : spell(token, parser));
        Literal.checkGrowth(literal, cell.size());
        previous = parser.currentToken();
      }
    } catch (IOException e) {
      // The JSON is valid, so an element has passed the parser's bound on strings.
      throw new Misfit(Fault.TOO_LONG);
    }
    return literal.toString();
  }

  private String spell(JsonToken token, JsonParser parser) throws IOException, Misfit {
    return switch (token) {
      case START_ARRAY -> "{";
      case END_ARRAY -> "}";
      case VALUE_NULL -> "NULL";
      case VALUE_STRING ->
          element.quoted(
              array.element().kind() == Kind.JSON
                  ? JsonText.quote(parser.getText())
                  : parser.getText());
      default -> checked ? element.quoted(parser.getText()) : parser.getText();
    };
  }

  private static String nestedText(Cell cell, JsonParser parser) throws IOException {
    int from = (int) parser.currentTokenLocation().getByteOffset();
    int to = (int) parser.skipChildren().currentLocation().getByteOffset();
    return new String(cell.bytes, cell.start + from, to - from, UTF_8);
  }
}
