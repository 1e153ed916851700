package dev.berth.input.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * A field of the schema, with the levels that place its values.
 *
 * @param flat whether it is one plain value, and not one to be assembled as JSON
 * @param definition the level from which the field is present
 * @param repetition the level at which it repeats, if it does
 * @param firstLeaf the first of the columns under it
 * @param endLeaf the column after its last
 */
record SchemaNode(
    Type type,
    boolean flat,
    int definition,
    int repetition,
    int firstLeaf,
    int endLeaf,
    List<SchemaNode> children) {

  /** The schema's top-level fields. */
  static List<SchemaNode> fieldsOf(MessageType schema) throws Damage {
    return childrenOf(schema, 0, 0, 0);
  }

  boolean isRepeated() {
    return type.isRepetition(Type.Repetition.REPEATED);
  }

  private static List<SchemaNode> childrenOf(
      GroupType group, int definition, int repetition, int leaf) throws Damage {
    List<SchemaNode> children = new ArrayList<>();
    int first = leaf;
    for (Type type : group.getFields()) {
      int defined = definition + (type.isRepetition(Type.Repetition.REQUIRED) ? 0 : 1);
      int repeated = repetition + (type.isRepetition(Type.Repetition.REPEATED) ? 1 : 0);
      List<SchemaNode> below =
          type.isPrimitive() ? List.of() : childrenOf(type.asGroupType(), defined, repeated, first);
      Damage.unless(type.isPrimitive() || !below.isEmpty(), "has a group without fields");
      int end = below.isEmpty() ? first + 1 : below.get(below.size() - 1).endLeaf();
      boolean flat = type.isPrimitive() && repeated == repetition;
      children.add(new SchemaNode(type, flat, defined, repeated, first, end, below));
      first = end;
    }
    return children;
  }
}
