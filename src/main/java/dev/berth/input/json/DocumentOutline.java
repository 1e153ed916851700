package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Walks one document from list to list, and remembers its shape. The caller says what becomes of
 * each list: it reads the elements itself, or has them skimmed or entered.
 */
final class DocumentOutline {
  private static final int SAMPLED_ELEMENTS = 100;
  private static final int MOST_LISTS = 100;

  /** Bounds what is remembered below the top level, in characters of keys. */
  private static final int ROOM = 256 * 1024;

  private static final int NODE_COST = 64;

  final OutlineNode root;

  /** The line on which the document starts. */
  final long line;

  private final Tokens tokens;
  private final Bounds bounds;
  private @Nullable OutlineNode open;
  private int room = ROOM;
  private int lists;
  private boolean featureCollection;
  private int objectsOnLaterLines;

  /** Starts at a document's first token. */
  DocumentOutline(Tokens tokens, JsonToken first, Bounds bounds) throws IOException {
    this.tokens = tokens;
    this.bounds = bounds;
    tokens.keep();
    line = tokens.line();
    root = new OutlineNode(null, "", shapeOf(first));
    open = first.isStructStart() ? root : null;
  }

  /** Reads to just after the next opening bracket. Null at the end of the document. */
  @Nullable OutlineNode nextList() throws IOException {
    while (open != null) {
      OutlineNode parent = open;
      JsonToken token = next();
      if (token.isStructEnd()) {
        open = parent.parent;
        forgetIfCrowding(parent);
        continue;
      }
      OutlineNode node = token == JsonToken.FIELD_NAME ? member(parent) : element(parent, token);
      if (node.shape == OutlineNode.Shape.LIST) {
        return node;
      } else if (node.shape == OutlineNode.Shape.OBJECT) {
        open = node;
      } else {
        forgetIfCrowding(node);
      }
    }
    return null;
  }

  /** Walks on inside the list just begun, whose elements are named by their index. */
  void enter(OutlineNode list) {
    open = list;
  }

  /** Ends the walk of a document that is itself the list that the caller reads. */
  void leave() {
    open = null;
  }

  /** Passes over the list just begun. False if it goes on beyond a position in the file. */
  boolean skim(OutlineNode list, long upTo) throws IOException {
    while (tokens.start() <= upTo) {
      JsonToken token = next();
      if (token == JsonToken.END_ARRAY) {
        forgetIfCrowding(list);
        return true;
      }
      boolean sampled = list.length++ < SAMPLED_ELEMENTS || !list.listsObjects;
      if (token == JsonToken.START_OBJECT) {
        list.listsObjects = true;
        objectsOnLaterLines += objectsOnLaterLines < 2 && tokens.line() > line ? 1 : 0;
      }
      if (token == JsonToken.START_OBJECT && sampled) {
        sample(list);
      } else {
        skip(token);
      }
    }
    return false;
  }

  /** Whether the document says that it is GeoJSON's list of features. */
  boolean isFeatureCollection() {
    return featureCollection;
  }

  /** Whether a list's objects have lines of their own, as those of one line of NDJSON cannot. */
  boolean spreadsOverLines() {
    return objectsOnLaterLines > 1;
  }

  private OutlineNode member(OutlineNode parent) throws IOException {
    String name = name();
    JsonToken token = next();
    if (parent.parent == null && name.equals("type") && token == JsonToken.VALUE_STRING) {
      // Compares the raw bytes, because the parser would refuse a very long string.
      featureCollection = tokens.window.startsWith(tokens.start(), "\"FeatureCollection\"");
    }
    return add(parent, name, token);
  }

  private OutlineNode element(OutlineNode list, JsonToken token) {
    list.listsObjects |= token == JsonToken.START_OBJECT;
    return add(list, Long.toString(list.length++), token);
  }

  /** Adds the keys of the object just begun to those that a node has. */
  private void sample(OutlineNode into) throws IOException {
    while (next() == JsonToken.FIELD_NAME) {
      String name = name();
      JsonToken token = next();
      OutlineNode node = into.members.get(name);
      boolean isObject = token == JsonToken.START_OBJECT;
      if (node == null ? room > 0 : isObject && node.shape != OutlineNode.Shape.OBJECT) {
        node = add(into, name, token);
      }
      if (node != null && isObject) {
        sample(node);
      } else {
        skip(token);
      }
    }
  }

  private void skip(JsonToken first) throws IOException {
    for (int depth = first.isStructStart() ? 1 : 0; depth > 0; ) {
      JsonToken token = next();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
  }

  private OutlineNode add(OutlineNode parent, String name, JsonToken token) {
    OutlineNode node = new OutlineNode(parent, name, shapeOf(token));
    parent.members.put(name, node);
    room = Math.max(0, room - name.length() - NODE_COST);
    return node;
  }

  /** Called when a value has ended. Its members are kept only if they lead to a list. */
  private void forgetIfCrowding(OutlineNode node) {
    OutlineNode parent = node.parent;
    lists += node.listsObjects && lists <= MOST_LISTS ? 1 : 0;
    if (parent != null
        && (parent.parent == null ? parent.members.size() > bounds.columns() : room == 0)
        && (node.listsObjects ? lists > MOST_LISTS : node.listsOfObjects().findAny().isEmpty())) {
      parent.members.remove(node.name);
      parent.crowded = true;
    }
  }

  private String name() throws IOException {
    String name = tokens.parser().currentName();
    return name.substring(0, Math.min(name.length(), Keys.LONGEST + 1));
  }

  /** Inside a document there is always another token, or the parser throws. */
  private JsonToken next() throws IOException {
    JsonToken token = tokens.parser().nextToken();
    if (token.isStructStart() || token.isScalarValue()) {
      tokens.keep();
    }
    // The way to a list may be as deep as a row, and the reader of rows holds those to the limit.
    if (token.isStructStart()
        && tokens.parser().getParsingContext().getNestingDepth() > 2L * bounds.jsonDepth() + 2) {
      throw bounds.tooDeep(tokens.line());
    }
    return token;
  }

  private static OutlineNode.Shape shapeOf(JsonToken token) {
    return switch (token) {
      case START_OBJECT -> OutlineNode.Shape.OBJECT;
      case START_ARRAY -> OutlineNode.Shape.LIST;
      case VALUE_NULL -> OutlineNode.Shape.NULL;
      default -> OutlineNode.Shape.SCALAR;
    };
  }
}
