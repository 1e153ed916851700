package dev.berth.database.postgresql;

import dev.berth.database.Interceptors;
import dev.berth.database.Interceptors.Mechanism;
import dev.berth.database.Session;
import dev.berth.table.TableName;

/** Reads a table's {@link Interceptors}, and the triggers of the tables beneath it. */
final class PostgresInterceptors {
  /** Takes a rule's event, then the bits of a trigger that fires before each row of that event. */
  private static final String KIND =
      """
      case when exists (select from pg_rewrite where ev_class = c.oid and ev_type = '%1$s' and ev_enabled <> 'D') then 'RULE'
        when exists (select from pg_trigger join family on tgrelid = id where tgtype & %2$s = %2$s and tgenabled <> 'D')
        then 'TRIGGER' else 'NONE' end""";

  private static final String QUERY =
      """
      with recursive family(id) as (
        select ?::regclass::oid union select inhrelid from pg_inherits join family on inhparent = id)
      select %s, %s, %s, row_security_active(c.oid),
        row_security_active(c.oid) and not (
          select coalesce(bool_or(polpermissive and always) and bool_and(polpermissive or always), false)
          from (select polpermissive, pg_get_expr(polqual, polrelid) = 'true' as always from pg_policy
            where polrelid = c.oid and polcmd in ('r', '*') and exists (select from unnest(polroles) role
              where case when role = 0 then true else pg_has_role(role, 'usage') end)) policies)
      from pg_class c where c.oid = ?::regclass"""
          .formatted(KIND.formatted(3, 7), KIND.formatted(2, 19), KIND.formatted(4, 11));

  private PostgresInterceptors() {}

  static Interceptors of(Session session, TableName table) {
    String name = PostgresDialect.QUOTE.of(table);
    return session.one(
        QUERY,
        row ->
            new Interceptors(
                Mechanism.valueOf(row.getString(1)),
                Mechanism.valueOf(row.getString(2)),
                Mechanism.valueOf(row.getString(3)),
                row.getBoolean(4),
                row.getBoolean(5)),
        name,
        name);
  }
}
