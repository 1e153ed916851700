package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.Cascades;
import dev.berth.database.Change;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link Cascades} after the statement, by the server's count of the rows that this
 * transaction has deleted or updated in each table. A query beforehand would miss rows that are not
 * yet committed, or that row-level security hides, and would need a right on every child.
 */
final class CountedCascades implements Cascades {
  /**
   * Every table that a change could reach, with its count. A partition's is shown under the table
   * that it belongs to.
   *
   * <p>An inheriting table is a partition if it adds no column and its parent routes rows to it: it
   * is a chunk of TimescaleDB, or the parent has an insert trigger or rule that either names it or
   * goes with a check that bounds it.
   *
   * <p>Before version 15, an update that moves a row to another partition cascades as a delete.
   */
  private static final String REACHABLE =
      """
      with recursive given as (select ?::regclass::oid as id, ?::boolean as deletes, ?::name[] as columns),
      router as not materialized (
        select tgrelid as parent, prosrc as source from pg_trigger join pg_proc p on p.oid = tgfoid
        where tgtype & 7 = 7
        union all
        select ev_class, pg_get_ruledef(oid) from pg_rewrite where ev_type = '3'),
      heir as materialized (
        select inhparent as parent, inhrelid as child,
          c.relispartition or c.relnamespace::regnamespace::text like '\\_timescaledb\\_%'
            or not exists (select from pg_attribute
                where attrelid = c.oid and attnum > 0 and not attisdropped and attinhcount = 0)
              and exists (select from router where parent = inhparent and (strpos(source, c.relname) > 0
                or exists (select from pg_constraint where conrelid = c.oid and contype = 'c' and coninhcount = 0)))
            as is_partition
        from pg_inherits join pg_class c on c.oid = inhrelid),
      edge as materialized (
        select parent, child, true as inherits, is_partition,
          'c'::"char" as on_delete, 'c'::"char" as on_update, true as is_set
        from heir
        union all
        select confrelid, conrelid, false, false, confdeltype, confupdtype, exists (
          select from pg_attribute, given where attrelid = k.confrelid and attnum = any (k.confkey)
            and (attname = any (given.columns) or attgenerated <> ''))
        from pg_constraint k
        where contype = 'f' and not exists (select from heir join pg_constraint up on up.conrelid = parent
          where child = k.conrelid and is_partition and up.confrelid = k.confrelid
            and (up.confdeltype, up.confupdtype) = (k.confdeltype, k.confupdtype))),
      reachable as (
        select id, id as shown, deletes, true as direct from given
        union
        select id, id, true, true from given join pg_class c on c.oid = id
        where c.relkind = 'p' and current_setting('server_version_num')::int < 150000
        union
        select child, case when is_partition then shown else child end,
          deletes and on_delete = 'c', direct and inherits
        from reachable join edge on parent = id
        where case when deletes then on_delete else on_update end in ('c', 'n', 'd')
          and (deletes or not direct or is_set))
      select n.nspname, s.relname,
        sum(case when r.deletes then pg_stat_get_xact_tuples_deleted(r.id)
          else pg_stat_get_xact_tuples_updated(r.id) end),
        bool_or(c.relkind = 'f'), current_setting('track_counts')::boolean
      from given, reachable r join pg_class c on c.oid = r.id,
        pg_class s join pg_namespace n on n.oid = s.relnamespace
      where r.id not in (select id from reachable where shown = given.id) and c.relkind <> 'p'
        and s.oid = case when r.shown in (select relid from pg_partition_ancestors(given.id))
          then r.id else r.shown end
      group by 1, 2 order by 1, 2""";

  /** The columns of a table that foreign keys refer to. */
  private static final String REFERENCED =
      """
      select distinct attname from pg_constraint join pg_attribute on attrelid = confrelid and attnum = any (confkey)
      where contype = 'f' and confrelid = ?::regclass""";

  private record Count(TableName table, long rows, @Nullable String doubt) {}

  private final Session session;

  CountedCascades(Session session) {
    this.session = session;
  }

  @Override
  public long follow(Change change, LongSupplier statement, Consumer<List<Reached>> verdict) {
    List<Count> before = counts(change, change.columns());
    if (before.isEmpty()) {
      return statement.getAsLong();
    }
    List<String> columns = change.deletes() ? List.of() : changing(change);
    List<Count> start = columns.equals(change.columns()) ? before : counts(change, columns);
    long count = statement.getAsLong();
    verdict.accept(
        counts(change, columns).stream()
            .filter(after -> after.doubt() == null ? !start.contains(after) : count > 0)
            .map(after -> new Reached(after.table(), after.doubt()))
            .toList());
    return count;
  }

  @Override
  public boolean mayReach(Change change) {
    return !counts(change, change.columns()).isEmpty();
  }

  /**
   * An update's columns, without the referenced ones that keep their values. The counts cannot tell
   * a trigger's writes from a key's, so keys that will not act are left out where there are
   * triggers.
   */
  private List<String> changing(Change change) {
    String table = QUOTE.of(change.table());
    if (!session.exists(
        "select 1 from pg_trigger where tgrelid = ?::regclass and not tgisinternal", table)) {
      return change.columns();
    }
    List<String> referenced = session.query(REFERENCED, row -> row.getString(1), table);
    return change.columns().stream()
        .filter(column -> !referenced.contains(column) || differs(change, column))
        .toList();
  }

  private boolean differs(Change change, String column) {
    return session.exists(
        "select 1 from %1$s where t.%2$s::text is distinct from s.%2$s::text collate \"C\" limit 1"
            .formatted(change.rows(), QUOTE.of(column)));
  }

  private List<Count> counts(Change change, List<String> columns) {
    // Far quicker to plan. A table that a foreign key refers to has triggers for it.
    if (!session.exists(
        "select 1 from pg_class where oid = ?::regclass and (relhassubclass or relhastriggers)",
        QUOTE.of(change.table()))) {
      return List.of();
    }
    return session.query(
        REACHABLE,
        CountedCascades::count,
        QUOTE.of(change.table()),
        change.deletes(),
        columns.toArray(String[]::new));
  }

  private static Count count(ResultSet row) throws SQLException {
    String doubt = null;
    if (row.getBoolean(4)) {
      doubt = "Rows of a foreign table cannot be counted. Detach it";
    } else if (!row.getBoolean(5)) {
      doubt = "With track_counts off, the database does not say. Turn it on";
    }
    return new Count(new TableName(row.getString(1), row.getString(2)), row.getLong(3), doubt);
  }
}
