package dev.berth.database;

import static java.util.stream.Collectors.groupingBy;

import dev.berth.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** That a foreign key of one table refers to another. */
public record Reference(TableName child, TableName parent, boolean deferrable) {

  /** Those between the given tables, as the driver's metadata shows them. */
  static List<Reference> among(Connection connection, List<TableName> tables) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    // MySQL's schemas are what JDBC calls catalogs.
    boolean schemas = metadata.supportsSchemasInTableDefinitions();
    Map<String, List<TableName>> byLeaseName =
        tables.stream().collect(groupingBy(TableName::leaseName));
    List<Reference> references = new ArrayList<>();
    for (TableName child : tables) {
      try (ResultSet rows =
          metadata.getImportedKeys(
              schemas ? null : child.schema(), schemas ? child.schema() : null, child.name())) {
        while (rows.next()) {
          String schema = rows.getString(schemas ? "PKTABLE_SCHEM" : "PKTABLE_CAT");
          TableName named =
              new TableName(
                  Objects.requireNonNullElse(schema, child.schema()),
                  rows.getString("PKTABLE_NAME"));
          for (TableName parent : byLeaseName.getOrDefault(named.leaseName(), List.of())) {
            references.add(new Reference(child, parent, false));
          }
        }
      }
    }
    return references;
  }
}
