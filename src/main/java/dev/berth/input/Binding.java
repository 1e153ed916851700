package dev.berth.input;

import dev.berth.input.value.ValueRules;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Where one of the file's columns goes, and under which rules.
 *
 * @param heading its heading in the file
 * @param name the name of its column, or the one that it would get
 * @param existing the table's column, if it has one
 * @param givenKind the type that an option asks for
 * @param originIfNew what a new column of numbers would remember
 */
record Binding(
    String heading,
    String name,
    @Nullable Column existing,
    Use use,
    boolean key,
    @Nullable Kind givenKind,
    Origin originIfNew,
    ValueRules rules) {

  /** Whether an earlier load inferred that the column holds numbers, and no option declares it. */
  boolean inferred() {
    return existing != null && existing.isInferredNumber() && givenKind == null;
  }

  enum Use {
    LOAD,
    IGNORE,
    /** Whether the table lacks the column, and no option adds or ignores it. */
    REFUSE
  }
}
