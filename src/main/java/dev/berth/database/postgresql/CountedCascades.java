package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.Cascades;
import dev.berth.database.Change;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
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
   * <p>An inheriting table is a partition if it is a chunk of TimescaleDB, or if it adds no column
   * and the parent's inserts go to it instead: a rule or trigger names it, or a trigger makes up
   * the name and a check bounds it.
   *
   * <p>An update that moves a row to another partition may cascade as a delete.
   */
  private static final String REACHABLE =
      """
      with recursive given as (select ?::regclass::oid as id, ?::boolean as deletes, ?::name[] as columns),
      router as not materialized (
        select tgrelid as parent, prosrc as source from pg_trigger join pg_proc p on p.oid = tgfoid
        where tgtype & 7 = 7 and prosrc ~* 'insert\\s+into' and prosrc ~* 'return\\s+null'
        union all
        select ev_class, pg_get_ruledef(oid) from pg_rewrite where ev_type = '3' and is_instead),
      heir as materialized (
        select inhparent as parent, inhrelid as child,
          case when c.relispartition or c.relnamespace::regnamespace::text like '\\_timescaledb\\_%' then true
            else not exists (select from pg_attribute
                where attrelid = c.oid and attnum > 0 and not attisdropped and attinhcount = 0)
              and exists (select from router where parent = inhparent and (
                c.relname = any (regexp_split_to_array(source, '[\\s."(]+'))
                or source ~* '\\mexecute\\M'
                  and exists (select from pg_constraint where conrelid = c.oid and contype = 'c' and coninhcount = 0)))
            end as is_partition
        from pg_inherits join pg_class c on c.oid = inhrelid where c.relkind in ('r', 'p', 'f')),
      edge as materialized (
        select parent, child, true as inherits, is_partition,
          'c'::"char" as on_delete, 'c'::"char" as on_update, null::int2[] as referenced
        from heir
        union all
        select confrelid, conrelid, false, false, confdeltype, confupdtype, confkey
        from pg_constraint k
        where contype = 'f' and (confdeltype in ('c', 'n', 'd') or confupdtype in ('c', 'n', 'd'))
          and case when conrelid not in (select child from heir where is_partition) then true
            else not exists (select from pg_inherits join pg_constraint up on up.conrelid = inhparent
              where inhrelid = k.conrelid and up.confrelid = k.confrelid
                and (up.confdeltype, up.confupdtype) = (k.confdeltype, k.confupdtype)) end),
      reachable as (
        select id, id as shown, deletes, true as direct, false as by_new_value from given
        union
        select id, id, true, true, false from given join pg_class c on c.oid = id where c.relkind = 'p'
        union
        select child, case when is_partition then shown else child end,
          deletes and on_delete = 'c', direct and inherits,
          by_new_value or direct and not inherits and not deletes
        from reachable join edge on parent = id
        where case when deletes then on_delete else on_update end in ('c', 'n', 'd')
          and case when deletes or inherits or not direct then true
            else exists (select from pg_trigger where tgrelid = parent and tgtype & 19 = 19)
              or exists (select from pg_attribute where attrelid = parent and attnum = any (referenced)
                and (attname = any ((select columns from given)::name[]) or attgenerated <> '')) end),
      other as materialized (
        select * from reachable where id not in (select r.id from reachable r, given where shown = given.id))
      select n.nspname, s.relname, r.by_new_value,
        sum(case when r.deletes then pg_stat_get_xact_tuples_deleted(r.id)
          else pg_stat_get_xact_tuples_updated(r.id) end),
        bool_or(c.relkind = 'f'), current_setting('track_counts')::boolean
      from other r join pg_class c on c.oid = r.id and c.relkind <> 'p'
      join pg_class s on s.oid = case when r.shown in (select relid from given, pg_partition_ancestors(given.id))
        then r.id else r.shown end
      join pg_namespace n on n.oid = s.relnamespace
      group by 1, 2, 3 order by 1, 2, 3""";

  /** The referenced columns of a table that has triggers of its own, and no tables beneath it. */
  private static final String REFERENCED_BESIDE_TRIGGERS =
      """
      select distinct attname from pg_class c join pg_constraint on confrelid = c.oid and contype = 'f'
      join pg_attribute on attrelid = c.oid and attnum = any (confkey)
      where c.oid = ?::regclass and not c.relhassubclass
        and exists (select from pg_trigger where tgrelid = c.oid and not tgisinternal)
      order by 1""";

  /** A table is reached {@code byNewValue} only if the update changes a referenced value. */
  private record Count(TableName table, boolean byNewValue, long rows, @Nullable String doubt) {}

  private final Session session;

  CountedCascades(Session session) {
    this.session = session;
  }

  @Override
  public long follow(Change change, LongSupplier statement, Consumer<List<Reached>> verdict) {
    List<Count> before = counts(change);
    if (before.isEmpty()) {
      return statement.getAsLong();
    }
    Optional<String> values =
        before.stream().anyMatch(Count::byNewValue) ? checksum(change) : Optional.empty();
    long count = statement.getAsLong();
    List<Count> moved =
        counts(change).stream()
            .filter(after -> after.doubt() == null ? !before.contains(after) : count > 0)
            .toList();
    // The counts cannot tell a trigger's writes from a key's, but a key acts only on a new value.
    boolean sameValues = !moved.isEmpty() && values.isPresent() && values.equals(checksum(change));
    verdict.accept(
        moved.stream()
            .filter(after -> !(sameValues && after.byNewValue()))
            .map(after -> new Reached(after.table(), after.doubt()))
            .toList());
    return count;
  }

  @Override
  public boolean mayReach(Change change) {
    return !counts(change).isEmpty();
  }

  /** Of the referenced values in an update's rows, where a trigger might write to a child. */
  private Optional<String> checksum(Change change) {
    List<String> columns =
        session.query(
            REFERENCED_BESIDE_TRIGGERS, row -> row.getString(1), QUOTE.of(change.table()));
    return columns.isEmpty()
        ? Optional.empty()
        : session.first(
            "select coalesce(sum(hashtextextended(row(s.%s, %s)::text, 0)), 0) from %s"
                .formatted(
                    QUOTE.of(WriteTarget.ROW_NUMBER),
                    QUOTE.each(columns, "t.%s", ", "),
                    change.rows()),
            row -> row.getString(1));
  }

  private List<Count> counts(Change change) {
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
        change.columns().toArray(String[]::new));
  }

  private static Count count(ResultSet row) throws SQLException {
    String doubt = null;
    if (row.getBoolean(5)) {
      doubt = "Rows of a foreign table cannot be counted. Detach it";
    } else if (!row.getBoolean(6)) {
      doubt = "With track_counts off, the database does not say. Turn it on";
    }
    TableName table = new TableName(row.getString(1), row.getString(2));
    return new Count(table, row.getBoolean(3), row.getLong(4), doubt);
  }
}
