package dev.berth.input.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import dev.berth.input.value.Cell;
import dev.berth.input.value.DisplayNames;
import dev.berth.input.value.Fault;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is said about a row or a document that cannot be read, given its first line. */
final class Flaws {
  private static final int LONGEST_FINDING = 120;
  private static final int MOST_LISTS = 20;

  private Flaws() {}

  static Refusal notJson(long line, String reason, long faultLine) {
    // Jackson's message goes on to speak of its own settings.
    String finding = reason.split(" \\((?:start marker|for )|: enable|: was expecting \\(", 2)[0];
    return malformed(
        line,
        "is not valid JSON"
            + (faultLine == line ? "" : " at line " + faultLine)
            + ": "
            + finding.substring(0, Math.min(finding.length(), LONGEST_FINDING)).replace('\0', ' ')
            + ". Correct it, or set format if the file is not JSON.");
  }

  static Refusal notUtf8(long line) {
    return malformed(line, Fault.NOT_UTF8.finding() + ": " + Fault.NOT_UTF8.remedy() + ".");
  }

  static Refusal notAnObject(long line) {
    return malformed(line, "is not a JSON object. Write each row as {\"column\": value}.");
  }

  /** An element of the file's array that is itself a list of objects, as the World Bank sends. */
  static Refusal nestedList(long line, long index) {
    return malformed(
        line,
        "is a list and not a JSON object. If that list holds all the rows, set records=/"
            + index
            + ".");
  }

  static Refusal afterArray(long line, boolean isArray) {
    return malformed(
        line,
        "follows the end of the array. Send one array, or one object a line."
            + (isArray ? " To read the rows of every array, set records= with no value." : ""));
  }

  /** A lone object whose lists may be the rows, or may be part of one. */
  static Refusal undecided(DocumentOutline document, boolean fitsARow) {
    return new Refusal(
            Code.MALFORMED_INPUT,
            "The file is one object with lists inside, and it is not plain which are the rows. Set "
                + options(document.root.listsOfObjects())
                + " to load that list"
                + (fitsARow ? ", or format=ndjson to load the object as one row." : "."))
        .atLine(document.line);
  }

  static Refusal severalDocuments(OutlineNode list) {
    return new Refusal(
        Code.MALFORMED_INPUT,
        "The file holds several documents, and the first is too large for a row. Set %s to load the list in each."
            .formatted(option(list)));
  }

  static Refusal noList(DocumentOutline document, JsonPointer pointer) {
    OutlineNode near = document.root;
    JsonPointer rest = pointer;
    while (!rest.matches() && near.members.containsKey(rest.getMatchingProperty())) {
      near = requireNonNull(near.members.get(rest.getMatchingProperty()));
      rest = rest.tail();
    }
    String found =
        switch (near.shape) {
          case OBJECT ->
              near.members.isEmpty()
                  ? "an empty object"
                  : "an object with the keys "
                      + DisplayNames.of(List.copyOf(near.members.keySet()));
          case LIST -> "a list of " + Plural.of(near.length, "value");
          case NULL -> "null";
          case SCALAR -> "a single value";
        };
    String options = options(document.root.lists().filter(l -> l.listsObjects || l.length == 0));
    return new Refusal(
            Code.MALFORMED_INPUT,
            "The document on line %s has no list at %s: %s is %s. %s"
                .formatted(
                    document.line,
                    pointer.matches() ? "its top" : shown(pointer),
                    near.parent == null ? "it" : shown(near.pointer()),
                    found,
                    options.isEmpty() || document.root.shape == OutlineNode.Shape.LIST
                        ? "Correct the document, or leave out records."
                        : "Set " + options + "."))
        .atLine(document.line);
  }

  static Refusal repeatedList(long line, OutlineNode list) {
    return new Refusal(
            Code.MALFORMED_INPUT,
            "The document has a second list at %s, on line %s. Keep one of them."
                .formatted(shown(list.pointer()), line))
        .atLine(line);
  }

  static String option(OutlineNode list) {
    return "records=" + shown(list.pointer());
  }

  static String shown(JsonPointer pointer) {
    return DisplayNames.plain(pointer.toString());
  }

  static Refusal repeatedKey(long line, String key) {
    return malformed(line, "has the key " + Cell.show(key) + " twice. Keep one of them.");
  }

  static Refusal keyTooLong(long line, String key, int limit) {
    return new Refusal(
            Code.TOO_LARGE,
            "The key %s on line %s is longer than %s characters. Shorten it."
                .formatted(Cell.show(key), line, limit))
        .atLine(line);
  }

  static Refusal tokenTooLong(long line, Exception cause) {
    return new Refusal(
            Code.TOO_LARGE,
            "The row on line %s has a number or key past the limit on length. Shorten it."
                .formatted(line),
            cause)
        .atLine(line);
  }

  private static String options(Stream<OutlineNode> lists) {
    return lists.limit(MOST_LISTS).map(Flaws::option).collect(Collectors.joining(" or "));
  }

  private static Refusal malformed(long line, String finding) {
    return Refusal.ofRow(Code.MALFORMED_INPUT, line, finding);
  }
}
