package dev.berth.database;

import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import java.util.List;
import java.util.Optional;

/** What tables there are, and how they are defined. */
public interface Catalog {

  /** The schema in which the connection creates tables. */
  String ownSchema(Session session);

  boolean isSystemSchema(String schema);

  /** Whether a table has exactly this name. */
  boolean exists(Session session, TableName name);

  /** The tables of a schema. Views are not among them. */
  List<TableName> tables(Session session, String schema);

  Optional<Table> describe(Session session, TableName name);

  /**
   * Describes a table inside a load's transaction, and keeps it from being altered until that ends.
   *
   * @throws dev.berth.wire.Refusal if the name belongs to something that cannot take a load
   */
  Optional<Table> lockAndDescribe(Session session, TableName name);

  /** The foreign keys between these tables. */
  default List<Reference> references(Session session, List<TableName> tables) {
    return session.call(connection -> Reference.among(connection, tables));
  }

  /** Has the database give up the session's previews soon, rather than queue behind a lock. */
  default void limitPreview(Session session) {}

  /** An expression for the start of a column's value as text, for a preview. */
  String asText(String quotedName, Column column, int mostCharacters);

  /** Brings the result of {@link #asText} into the form that all databases share. */
  default String standardText(String text, Kind kind) {
    return switch (kind) {
      case TIMESTAMP -> text.replaceFirst("(?<=[0-9]) (?=[0-9])", "T");
      case TIMESTAMPTZ -> text.replaceFirst("(?<=[0-9]) (?=[0-9])(.*[0-9])( BC)?$", "T$1Z$2");
      default -> text;
    };
  }
}
