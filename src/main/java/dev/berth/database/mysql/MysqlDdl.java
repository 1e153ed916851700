package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;

import dev.berth.database.DatabaseException;
import dev.berth.database.Ddl;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.TableName;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** DDL, each statement of which commits the open transaction. */
final class MysqlDdl extends Ddl {
  /** All of Unicode, compared byte for byte with no padding, in each product's spelling. */
  static final String EXACT_TEXT =
      " character set utf8mb4 /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */";

  /** The most that a new column of a fixed size takes of a key. */
  private static final int FIXED_BYTES = 36;

  private final Callable<Connection> connector;

  /** {@code connector} opens a connection outside the pools. */
  MysqlDdl(Callable<Connection> connector) {
    super(QUOTE);
    this.connector = connector;
  }

  /** With its key: InnoDB keeps rows in their key, so adding it later would copy them all. */
  @Override
  public void create(Session session, TableName table, List<Column> columns, List<String> key) {
    int length = keyLength(columns.stream().filter(each -> key.contains(each.name())).toList());
    List<String> parts = new ArrayList<>();
    for (Column column : columns) {
      parts.add(
          key.contains(column.name())
              ? definition(column.withType(MysqlTypes.keyType(column.type(), length))) + " not null"
              : definition(column));
    }
    if (!key.isEmpty()) {
      parts.add("primary key (" + quote.list(key) + ")");
    }
    executeWide(
        session,
        "create table %s (%s) engine = InnoDB row_format = dynamic%s"
            .formatted(quote.of(table), String.join(", ", parts), EXACT_TEXT));
  }

  @Override
  public boolean finish(Session session, TableName filled, TableName name, List<String> key) {
    return false;
  }

  /** A bare new name would move the table into the connection's own schema. */
  @Override
  public void rename(Session session, TableName from, TableName to) {
    session.execute("rename table " + quote.of(from) + " to " + quote.of(to));
  }

  /** A comment changes only with the rest of the column's definition. No row is rewritten. */
  @Override
  public void declare(Session session, TableName table, Column column) {
    alter(session, table, List.of(), List.of(column.withOrigin(column.origin().declared())));
  }

  @Override
  protected void keepOrigins(Session session, TableName table, List<Column> columns) {
    // They are part of each definition.
  }

  @Override
  protected void alter(Session session, String alterTable, List<String> clauses) {
    LockWaitLimit.run(
        session, connector, () -> executeWide(session, alterTable + String.join(", ", clauses)));
  }

  @Override
  protected String widening(Session session, TableName table, Column column) {
    return "modify column " + ColumnWidening.definition(session, table, column);
  }

  @Override
  protected String definition(Column column) {
    Kind kind = column.type().kind();
    String characters =
        switch (kind) {
          case TEXT, JSON -> EXACT_TEXT;
          case UUID -> " character set ascii";
          default -> "";
        };
    String comment = MysqlTypes.comment("", column);
    return super.definition(column)
        + characters
        + (comment.isEmpty() ? "" : " comment '" + comment + "'");
  }

  /** The characters that each text column of a key may have, for all of them to fit one index. */
  static int keyLength(List<Column> key) {
    int sized = (int) key.stream().map(Column::type).filter(MysqlTypes::hasLength).count();
    int room = MysqlTypes.KEY_BYTES - FIXED_BYTES * (key.size() - sized);
    return room / MysqlTypes.CHARACTER_BYTES / Math.max(1, sized);
  }

  /**
   * Runs DDL that may make a wide table. InnoDB refuses one whose largest possible row outgrows a
   * page, which takes only some 200 text columns. Without that check it still refuses each row that
   * really does.
   */
  static long executeWide(Session session, String sql) {
    try {
      return session.execute(sql);
    } catch (DatabaseException e) {
      if (!MysqlErrors.is(e, MysqlErrors.ROW_TOO_LARGE)) {
        throw e;
      }
    }
    session.execute("set innodb_strict_mode = off");
    try {
      return session.execute(sql);
    } finally {
      session.execute("set innodb_strict_mode = default");
    }
  }
}
