package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in a document's {@link DocumentOutline}. */
final class OutlineNode {
  enum Shape {
    OBJECT,
    LIST,
    NULL,
    SCALAR
  }

  final @Nullable OutlineNode parent;
  final String name;
  final Shape shape;

  /** An object's members, or those of a list's first objects taken together. */
  final Map<String, OutlineNode> members = new LinkedHashMap<>();

  /** Whether some members were left out, for want of room. */
  boolean crowded;

  /** Whether this is a list with an object in it. */
  boolean listsObjects;

  /** How many of a list's elements have been met. */
  long length;

  OutlineNode(@Nullable OutlineNode parent, String name, Shape shape) {
    this.parent = parent;
    this.name = name;
    this.shape = shape;
  }

  JsonPointer pointer() {
    return parent == null ? JsonPointer.empty() : parent.pointer().appendProperty(name);
  }

  /** The lists at or below this value that are inside no other list. */
  Stream<OutlineNode> lists() {
    return shape == Shape.LIST
        ? Stream.of(this)
        : members.values().stream().flatMap(OutlineNode::lists);
  }

  Stream<OutlineNode> listsOfObjects() {
    return lists().filter(list -> list.listsObjects);
  }
}
