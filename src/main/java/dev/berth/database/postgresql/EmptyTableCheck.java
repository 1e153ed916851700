package dev.berth.database.postgresql;

import dev.berth.database.Quoting;
import dev.berth.table.TableName;

/** Tells whether a table is empty, in one statement that any role may run. */
final class EmptyTableCheck {
  /**
   * A plain subquery would fail for a role that may only insert, and would lock every partition. So
   * this stops at the first partition with a row, and runs a query, through query_to_xml, only
   * where the role sees all rows. Elsewhere the size decides, which still shows a TRUNCATE.
   */
  private static final String MAY_HAVE_ROWS =
      """
      exists (
        with recursive tree (root, part) as (
          select named, named from cast(to_regclass(%s) as oid) named
          union all
          select root, inhrelid from tree join pg_inherits on inhparent = part)
        select from tree where case
          when (select relkind from pg_class where oid = part) = 'f' then true
          when pg_relation_size(part) = 0 then false
          when has_any_column_privilege(part, 'select') and not row_security_active(part)
              and (select has_schema_privilege(relnamespace, 'usage') from pg_class where oid = part)
            then query_to_xml(format('select from only %%s limit 1', part::regclass), false, true, '')::text <> ''
          when has_any_column_privilege(root, 'select') and not row_security_active(root)
            then query_to_xml(format('select from %%s limit 1', root::regclass), false, true, '')::text <> ''
          else true end)""";

  private EmptyTableCheck() {}

  static String mayHaveRows(TableName table) {
    String name = Quoting.STANDARD.of(table);
    return MAY_HAVE_ROWS.formatted("E'" + name.replace("\\", "\\\\").replace("'", "''") + "'");
  }
}
