package dev.berth.database;

import dev.berth.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A database's message taken apart, for a sender who may not be shown all of it.
 *
 * @param summary what happened, without values
 * @param rule the kind of constraint that was broken, such as {@code a foreign key}; empty for none
 * @param table the table whose constraint it was, where the database says; the summary may name it
 * @param mayNameAnyTable whether the summary may be about some other table, such as a trigger's
 * @param values the values that the message shows; empty for none
 * @param valuesAreStored whether they may be an existing row's, and not only the refused row's
 */
public record MessageParts(
    String summary,
    String rule,
    @Nullable TableName table,
    boolean mayNameAnyTable,
    String values,
    boolean valuesAreStored) {

  /** A message without values. Those of SQLSTATE class 42 name what is missing or forbidden. */
  public static MessageParts summary(String summary, String state) {
    return new MessageParts(summary, "", null, state.startsWith("42"), "", false);
  }
}
