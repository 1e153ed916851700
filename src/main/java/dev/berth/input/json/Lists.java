package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the list at one pointer in each of a file's documents. */
final class Lists {
  private final Tokens tokens;
  private final Bounds bounds;
  private final ListLocation location;
  private @Nullable DocumentOutline outline;
  private @Nullable OutlineNode found;

  /**
   * Where the rows are.
   *
   * @param given whether an option says so, which lets the file hold several documents
   * @param check is shown each whole document and its list, and may refuse them
   */
  record ListLocation(
      JsonPointer pointer, boolean given, BiConsumer<DocumentOutline, OutlineNode> check) {}

  Lists(Tokens tokens, ListLocation location, Bounds bounds) {
    this.tokens = tokens;
    this.location = location;
    this.bounds = bounds;
  }

  /** Reads to just inside the next list, from the end of the last. False at the end of the file. */
  boolean next() throws IOException {
    while (true) {
      if (outline != null) {
        if (seek(outline)) {
          return true;
        }
        if (found == null) {
          throw Flaws.noList(outline, location.pointer());
        }
        location.check().accept(outline, found);
      }
      JsonToken first = tokens.nextDocument();
      if (first == null) {
        return false;
      }
      if (found != null && !location.given()) {
        throw Flaws.severalDocuments(found);
      }
      found = null;
      outline = new DocumentOutline(tokens, first, bounds);
      if (first == JsonToken.START_ARRAY && location.pointer().matches()) {
        found = outline.root;
        outline.leave();
        return true;
      }
    }
  }

  private boolean seek(DocumentOutline document) throws IOException {
    String wanted = location.pointer().toString();
    for (OutlineNode list = document.nextList(); list != null; list = document.nextList()) {
      String at = list.pointer().toString();
      if (at.equals(wanted)) {
        if (found != null) {
          throw Flaws.repeatedList(tokens.line(), list);
        }
        found = list;
        list.listsObjects = true;
        return true;
      }
      if (wanted.startsWith(at + JsonPointer.SEPARATOR)) {
        document.enter(list);
      } else {
        document.skim(list, Long.MAX_VALUE);
      }
    }
    return false;
  }
}
