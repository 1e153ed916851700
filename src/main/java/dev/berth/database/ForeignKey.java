package dev.berth.database;

import dev.berth.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A foreign key of {@code child}, whose {@code columns} refer to its parent's in order. */
public record ForeignKey(
    TableName child,
    List<String> columns,
    List<String> referenced,
    Action onDelete,
    Action onUpdate) {
  /** What a change of the parent's row does to the child's. */
  public enum Action {
    NONE,
    CASCADE,
    /** Sets its columns to null, or to their defaults. */
    SET
  }

  /** The keys that refer to a table, of the children that the connection's user can see. */
  static List<ForeignKey> exported(Connection connection, TableName parent) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    // MySQL's schemas are what JDBC calls catalogs.
    boolean schemas = metadata.supportsSchemasInTableDefinitions();
    Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
    try (ResultSet rows =
        metadata.getExportedKeys(
            schemas ? null : parent.schema(), schemas ? parent.schema() : null, parent.name())) {
      while (rows.next()) {
        TableName child =
            new TableName(
                rows.getString(schemas ? "FKTABLE_SCHEM" : "FKTABLE_CAT"),
                rows.getString("FKTABLE_NAME"));
        Action onDelete = action(rows.getInt("DELETE_RULE"));
        Action onUpdate = action(rows.getInt("UPDATE_RULE"));
        keys.computeIfAbsent(
                List.of(child, rows.getString("FK_NAME")), id -> of(child, onDelete, onUpdate))
            .add(rows.getString("FKCOLUMN_NAME"), rows.getString("PKCOLUMN_NAME"));
      }
    }
    return List.copyOf(keys.values());
  }

  /** A key whose columns are still to be {@link #add added}. */
  public static ForeignKey of(TableName child, Action onDelete, Action onUpdate) {
    return new ForeignKey(child, new ArrayList<>(), new ArrayList<>(), onDelete, onUpdate);
  }

  public void add(String column, String referencedColumn) {
    columns.add(column);
    referenced.add(referencedColumn);
  }

  private static Action action(int rule) {
    return switch (rule) {
      case DatabaseMetaData.importedKeyCascade -> Action.CASCADE;
      case DatabaseMetaData.importedKeySetNull, DatabaseMetaData.importedKeySetDefault ->
          Action.SET;
      default -> Action.NONE;
    };
  }
}
