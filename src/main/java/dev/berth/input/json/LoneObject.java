package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a file that starts with an object holds rows itself, or in a list inside it. */
final class LoneObject {
  private final Target target;
  private final boolean flatten;
  private final Bounds bounds;

  /** What the start of a file shows. */
  sealed interface Finding {}

  /** Each object is a row. {@code pages} is the first one's list, if that is an envelope. */
  record ObjectRows(@Nullable OutlineNode pages) implements Finding {}

  /** The rows are in a list. Unless that is {@code certain}, the document's end is yet unseen. */
  record Wrapped(OutlineNode list, boolean certain) implements Finding {}

  LoneObject(Target target, boolean flatten, Bounds bounds) {
    this.target = target;
    this.flatten = flatten;
    this.bounds = bounds;
  }

  Finding examine(Text text) {
    try (Tokens tokens = new Tokens(text, bounds)) {
      DocumentOutline outline = null;
      try {
        if (tokens.next() != JsonToken.START_OBJECT) {
          return new ObjectRows(null);
        }
        outline = new DocumentOutline(tokens, JsonToken.START_OBJECT, bounds);
        return examine(tokens, outline);
      } catch (IOException e) {
        // A broken line of NDJSON may be set aside, but the lines of a cut document are no rows.
        if (!Tokens.isOfSyntax(e) || (outline != null && isDocument(outline))) {
          throw tokens.refusal(e);
        }
        return new ObjectRows(null);
      }
    }
  }

  /** Refuses a document whose end shows that the list chosen from its start is not the rows. */
  void confirm(DocumentOutline whole, OutlineNode list, OutlineNode suggested) {
    list.members.putAll(suggested.members);
    if (!list.equals(listOfRows(whole))) {
      throw Flaws.undecided(whole, false);
    }
  }

  private Finding examine(Tokens tokens, DocumentOutline outline) throws IOException {
    long rowLimit = tokens.start() + bounds.rowBytes();
    for (OutlineNode list = outline.nextList(); list != null; list = outline.nextList()) {
      // An object that is too large for a row can only hold rows, so it is not read twice.
      if (!outline.skim(list, Math.max(rowLimit, tokens.start() + bounds.rowBytes() / 16))) {
        if (list.equals(listOfRows(outline)) && (!target.exists() || fits(list, outline.root))) {
          return new Wrapped(list, false);
        }
        outline.skim(list, Long.MAX_VALUE);
      }
    }
    boolean fitsARow = tokens.position() <= rowLimit;
    OutlineNode list = listOfRows(outline);
    if (tokens.nextDocument() != null) {
      if (list != null && !fitsARow) {
        throw Flaws.severalDocuments(list);
      }
      return new ObjectRows(list);
    }
    if (list != null) {
      return new Wrapped(list, true);
    }
    if (outline.root.listsOfObjects().findAny().isEmpty() || (fitsARow && fitsAsRow(outline))) {
      return new ObjectRows(null);
    }
    throw Flaws.undecided(outline, fitsARow);
  }

  private boolean isDocument(DocumentOutline outline) {
    OutlineNode list = listOfRows(outline);
    return outline.spreadsOverLines() || (list != null && list.listsObjects);
  }

  private @Nullable OutlineNode listOfRows(DocumentOutline outline) {
    if (outline.root.lists().findAny().isEmpty() || fitsAsRow(outline)) {
      return null;
    }
    List<OutlineNode> fitting =
        outline.root.listsOfObjects().filter(list -> fits(list, outline.root)).toList();
    // Here an existing table could not take the object as a row.
    return fitting.size() == 1 ? fitting.get(0) : Envelopes.listOf(outline, target.exists());
  }

  private boolean fitsAsRow(DocumentOutline outline) {
    List<String> own = headings(outline.root);
    int matches = target.matches(own);
    if (matches == 0 || matches == own.size()) {
      return matches > 0;
    }
    return target.toleratesSurplus()
        && Envelopes.listOf(outline, false) == null
        && outline.root.listsOfObjects().allMatch(list -> target.matches(headings(list)) < matches);
  }

  /** The items of an order do not fit the table of orders just because both have an id. */
  private boolean fits(OutlineNode list, OutlineNode root) {
    List<String> headings = headings(list);
    int matches = target.matches(headings);
    int rival = target.matches(headings(root));
    return target.toleratesSurplus()
        ? matches > rival
        : matches == headings.size() && matches >= Math.max(1, rival);
  }

  private List<String> headings(OutlineNode node) {
    List<String> headings = new ArrayList<>();
    if (target.exists()) {
      addHeadings(node, "", headings);
    }
    return headings;
  }

  private void addHeadings(OutlineNode node, String prefix, List<String> headings) {
    for (OutlineNode member : node.members.values()) {
      String heading = prefix + member.name;
      if (flatten && member.shape == OutlineNode.Shape.OBJECT && !target.takesJson(heading)) {
        addHeadings(member, heading + Keys.SEPARATOR, headings);
      } else {
        headings.add(heading);
      }
    }
  }
}
