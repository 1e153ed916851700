package dev.berth.input.json;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows an API's envelope by its keys: one list, with nothing but paging and metadata around. */
final class Envelopes {
  private static final int LONGEST_NAME = 40;

  /** The names that APIs give to any list of rows. */
  private static final Pattern PAYLOAD =
      Pattern.compile(
          "data|results?|items|records|rows|values?|entries|hits|docs|documents|content|elements"
              + "|objects|list|features|entities|resources|payload|response|edges");

  private static final String PAGING_WORDS =
      "total|count|pages?|paging|pagination|pageable|cursors?|offset|limit|skip|next|prev|previous"
          + "|more|continuation";

  private static final Pattern PAGING = Pattern.compile(PAGING_WORDS);

  /** Parts of keys that only the answer of an API has. */
  private static final Pattern SIGN =
      Pattern.compile("pag[ei]|cursor|offset|limit|next|more|success|meta|total.|.total");

  /** Lists that come beside the rows, and describe them or the request. */
  private static final String ASIDE_WORDS =
      "meta|metadata|links?|errors?|warnings?|messages?|includes|included|facets?|aggregations"
          + "|schema|fields|columns|sort|filters?";

  private static final Pattern ASIDE = Pattern.compile(ASIDE_WORDS);
  private static final Pattern TROUBLE = Pattern.compile("errors?|warnings?");

  /** Words that an order or an event has as well as a page. */
  private static final String VAGUE_WORDS =
      "num|number|size|max|first|last|current|start|end|from|to|before|after|index|position|key"
          + "|code|type|message|url|uri|path|score|time|timestamp|format|header|info";

  private static final Pattern VAGUE = Pattern.compile("(?:" + VAGUE_WORDS + ")+");

  /** Keys that are made of these words say nothing about a record. An id alone does. */
  private static final Pattern METADATA =
      Pattern.compile(
          ("(?:%s|%s|%s|(?:request|trace|correlation|query|scroll|pit|resource)id"
                  + "|has|is|of|in|per|at|token|marker|done|empty|found|exact|returned|scanned"
                  + "|results?|records?|rows?|items?|elements|entries|hits|incomplete|truncated"
                  + "|status|success|ok|msg|api|version|kind|object|etag|self|href|help|took"
                  + "|timedout|elapsed|generated|exported|request|response|query|params"
                  + "|parameters|context|extensions|jsonapi|copyright|license|estimated|expand)+")
              .formatted(PAGING_WORDS, ASIDE_WORDS, VAGUE_WORDS));

  /** The annotations of OData, JSON-LD, HAL and Elasticsearch. MongoDB's _id is a record's. */
  private static final Pattern ANNOTATION = Pattern.compile("(?s)(?:[@$]|odata\\.|_(?!id$)).*");

  private Envelopes() {}

  /**
   * The list of rows, which may be empty, if the document is GeoJSON or plainly an envelope.
   *
   * @param isNoRow whether the document is known not to fit the table itself
   */
  static @Nullable OutlineNode listOf(DocumentOutline outline, boolean isNoRow) {
    OutlineNode features = outline.root.members.get("features");
    if (outline.isFeatureCollection()
        && features != null
        && features.shape == OutlineNode.Shape.LIST) {
      return features;
    }
    List<OutlineNode> wrapped =
        outline
            .root
            .lists()
            .filter(list -> list.listsObjects || mayBeEmptyPage(list, isNoRow))
            .filter(list -> !is(TROUBLE, list) && isWrapped(list))
            .toList();
    return wrapped.size() == 1 ? wrapped.get(0) : null;
  }

  /** An empty page looks like a record with an empty list, so more evidence is needed. */
  private static boolean mayBeEmptyPage(OutlineNode list, boolean isNoRow) {
    return list.length == 0
        && (isNoRow
            || is(PAYLOAD, list)
            || siblings(list).stream().anyMatch(each -> PAGING.matcher(letters(each)).find()));
  }

  private static boolean isWrapped(OutlineNode node) {
    OutlineNode parent = node.parent;
    if (parent == null) {
      return true;
    }
    List<OutlineNode> siblings = siblings(node);
    // An invoice has items, a number and a total too.
    boolean plain =
        siblings.stream().noneMatch(sibling -> is(VAGUE, sibling))
            || (is(PAYLOAD, node) && !node.name.equalsIgnoreCase("items"))
            || siblings.stream().anyMatch(each -> SIGN.matcher(letters(each)).find());
    return plain
        && !parent.crowded
        && siblings.stream().allMatch(sibling -> isMetadata(sibling, node))
        && isWrapped(parent);
  }

  private static boolean isMetadata(OutlineNode sibling, OutlineNode payload) {
    boolean annotation = ANNOTATION.matcher(sibling.name).matches();
    if (sibling.listsOfObjects().findAny().isPresent()) {
      // The links of a graph, beside its nodes, are rows.
      return !is(PAYLOAD, sibling)
          && (sibling.shape == OutlineNode.Shape.OBJECT
              ? is(METADATA, sibling) || sibling.name.equals("_shards")
              : is(ASIDE, sibling) && is(PAYLOAD, payload));
    }
    // As in total_users beside users.
    String rest = letters(sibling).replace(letters(payload), "");
    return annotation || is(METADATA, sibling) || PAGING.matcher(rest).matches();
  }

  private static List<OutlineNode> siblings(OutlineNode node) {
    return node.parent == null
        ? List.of()
        : node.parent.members.values().stream().filter(each -> !each.equals(node)).toList();
  }

  private static boolean is(Pattern kind, OutlineNode node) {
    return node.name.length() <= LONGEST_NAME && kind.matcher(letters(node)).matches();
  }

  private static String letters(OutlineNode node) {
    return node.name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
