package dev.berth.access;

import dev.berth.database.DatabaseException;
import dev.berth.database.MessageParts;
import dev.berth.table.TableName;
import dev.berth.wire.Mode;
import org.jspecify.annotations.Nullable;

/** Keeps stored values and other tables' names out of what the database says to a scoped token. */
public final class Redaction {
  private final Rights rights;

  public Redaction(Rights rights) {
    this.rights = rights;
  }

  /** The failure as the sender of the load may see it. */
  public DatabaseException of(
      DatabaseException failure, Sender sender, TableName table, Mode mode) {
    MessageParts parts = failure.fault().parts();
    if (parts == null || (rights.knows(sender, null) && rights.mayRead(sender))) {
      return failure;
    }
    TableName other = isOwn(parts.table(), table) ? null : parts.table();
    boolean unnamed = parts.mayNameAnyTable() && !parts.summary().contains(table.name());
    if ((other != null || unnamed) && !rights.knows(sender, other)) {
      return failure.saying(
          parts.rule().isEmpty()
              ? "its message is withheld, since it may name a table outside this token's scope"
              : "it breaks "
                  + parts.rule()
                  + " of a partition or another table outside this token's scope");
    }
    // An update's row also has the stored values of the columns that the file lacks.
    boolean fromFile = other == null && !parts.valuesAreStored() && !mode.keyed();
    boolean shown = !parts.values().isEmpty() && (fromFile || rights.mayRead(sender));
    return failure.saying(parts.summary() + (shown ? ": " + parts.values() : ""));
  }

  /** A new table is filled under a name with Berth's own prefix. */
  private static boolean isOwn(@Nullable TableName named, TableName own) {
    return named == null || named.equals(own) || named.name().startsWith("berth_");
  }
}
