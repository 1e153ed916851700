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
import java.util.Optional;
import java.util.Set;

/** Finds rows of other tables that emptying a table would delete or change. */
public final class Cascades {
  private static final Set<Integer> CHANGING =
      Set.of(
          DatabaseMetaData.importedKeyCascade,
          DatabaseMetaData.importedKeySetNull,
          DatabaseMetaData.importedKeySetDefault);

  private record ForeignKey(TableName table, String name) {}

  private Cascades() {}

  /** A table whose rows would be affected. */
  public static Optional<TableName> from(Session session, Quoting quote, TableName table) {
    return session.call(connection -> changingKeys(connection, table)).entrySet().stream()
        .filter(
            key ->
                session.exists(
                    "select 1 from %s where %s limit 1"
                        .formatted(
                            quote.of(key.getKey().table()),
                            quote.each(key.getValue(), "%s is not null", " and "))))
        .map(key -> key.getKey().table())
        .findFirst();
  }

  private static Map<ForeignKey, List<String>> changingKeys(Connection connection, TableName table)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    // MySQL's schemas are what JDBC calls catalogs.
    boolean schemas = metadata.supportsSchemasInTableDefinitions();
    Map<ForeignKey, List<String>> keys = new LinkedHashMap<>();
    try (ResultSet rows =
        metadata.getExportedKeys(
            schemas ? null : table.schema(), schemas ? table.schema() : null, table.name())) {
      while (rows.next()) {
        TableName child =
            new TableName(
                rows.getString(schemas ? "FKTABLE_SCHEM" : "FKTABLE_CAT"),
                rows.getString("FKTABLE_NAME"));
        if (CHANGING.contains(rows.getInt("DELETE_RULE")) && !child.equals(table)) {
          keys.computeIfAbsent(
                  new ForeignKey(child, rows.getString("FK_NAME")), k -> new ArrayList<>())
              .add(rows.getString("FKCOLUMN_NAME"));
        }
      }
    }
    return keys;
  }
}
