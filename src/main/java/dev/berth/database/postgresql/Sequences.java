package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.IdentityRange;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.Optional;

/** The sequences behind identity and serial columns. */
final class Sequences {
  /** A partition's identity column draws from a sequence that belongs to a table above it. */
  private static final String OF_COLUMN =
      """
      select s.seqrelid::regclass::text, s.seqmin, s.seqmax, s.seqtypid = 'bigint'::regtype,
        case when has_sequence_privilege(s.seqrelid, 'select, usage') then pg_sequence_last_value(s.seqrelid) end
      from pg_attribute a
      left join pg_attrdef d on d.adrelid = a.attrelid and d.adnum = a.attnum
      left join pg_depend p on p.classid = 'pg_attrdef'::regclass and p.objid = d.oid
        and p.refclassid = 'pg_class'::regclass
      join pg_sequence s on s.seqrelid in
        (p.refobjid, pg_get_serial_sequence(a.attrelid::regclass::text, a.attname)::regclass)
      where a.attrelid in (select ?::regclass union select relid from pg_partition_ancestors(?::regclass))
        and a.attname = ? and s.seqincrement > 0""";

  private record Sequence(String name, IdentityRange range, boolean isBigint) {}

  private Sequences() {}

  static Optional<IdentityRange> range(Session session, TableName table, Column column) {
    return find(session, table, column).map(Sequence::range);
  }

  static void advance(Session session, TableName table, Column column, long loaded) {
    find(session, table, column)
        .filter(sequence -> sequence.range().last() >= loaded)
        .ifPresent(
            sequence ->
                session.exists(
                    "select setval(?::regclass, ?) from "
                        + sequence.name()
                        + " where last_value <= ?",
                    sequence.name(),
                    loaded,
                    loaded));
  }

  /** A serial's sequence keeps its type, and so its limit, when its column gets a wider one. */
  static void widen(Session session, TableName table, Column column) {
    if (column.fill() == Column.Fill.IDENTITY) {
      find(session, table, column)
          .filter(sequence -> !sequence.isBigint())
          .ifPresent(
              sequence -> session.execute("alter sequence " + sequence.name() + " as bigint"));
    }
  }

  private static Optional<Sequence> find(Session session, TableName table, Column column) {
    String name = QUOTE.of(table);
    return session.first(
        OF_COLUMN,
        row ->
            new Sequence(
                row.getString(1),
                new IdentityRange(row.getLong(2), row.getLong(3), row.getLong(5)),
                row.getBoolean(4)),
        name,
        name,
        column.name());
  }
}
