package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;

import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Restates a column with a wider type. MODIFY drops whatever it is not told again, so all else is
 * taken from the server's own spelling of the table.
 */
final class ColumnWidening {
  private static final String LITERAL = "'(?:[^'\\\\]|\\\\.|'')*+'";

  /** The parts that depend on the type. Literals are matched so that nothing in them is. */
  private static final Pattern PART =
      Pattern.compile(
          "(?i) DEFAULT (%1$s)| COMMENT (%1$s)|%1$s|(current_timestamp(?:\\([0-6]?\\))?)"
              .formatted(LITERAL));

  /**
   * The server would turn these into text or decimals by their bytes, or by six of their digits.
   */
  private static final Pattern INEXACT = Pattern.compile("bit|float|vector|.*(binary|blob)");

  private record Present(String type, @Nullable String collation) {}

  private ColumnWidening() {}

  static String definition(Session session, TableName table, Column column) {
    Present present =
        session.one(
            "select column_type, collation_name from information_schema.columns"
                + MysqlCatalog.NAMED
                + " and column_name = binary ?",
            row -> new Present(row.getString(1), row.getString(2)),
            table.schema(),
            table.name(),
            column.name());
    String name = QUOTE.of(column.name());
    Matcher line =
        Pattern.compile("\n  " + Pattern.quote(name + " " + present.type()) + "([^\n]*?),?\n")
            .matcher(session.one("show create table " + QUOTE.of(table), row -> row.getString(2)));
    if (!line.find()
        || INEXACT.matcher(MysqlTypes.base(present.type())).matches()
        || MysqlTypes.isSpatial(ColumnType.of(Kind.OTHER, present.type()))) {
      throw new Refusal(
              Code.CONFLICT,
              "The database cannot change the column %s from %s to %s and keep its values. Correct the file, or alter the column yourself."
                  .formatted(column.name(), present.type(), column.type().sql()))
          .inColumn(column.name());
    }
    // Text keeps its collation, which decides what its indexes take for equal.
    boolean becomesText = column.type().kind() == Kind.TEXT && present.collation() == null;
    return name
        + " "
        + column.type().sql()
        + (becomesText ? MysqlDdl.EXACT_TEXT : "")
        + attributes(line.group(1), column);
  }

  private static String attributes(String present, Column column) {
    String adapted =
        PART.matcher(present).replaceAll(part -> Matcher.quoteReplacement(adapt(part, column)));
    String comment = MysqlTypes.comment("", column);
    return adapted.contains(comment) ? adapted : adapted + " comment '" + comment + "'";
  }

  private static String adapt(MatchResult part, Column column) {
    String fallback = part.group(1);
    String comment = part.group(2);
    if (fallback != null && column.type().sql().equals("longtext")) {
      // MySQL lets long text have a default only as an expression.
      return " default (" + fallback + ")";
    }
    if (comment != null) {
      String text = comment.substring(1, comment.length() - 1);
      return " comment '" + MysqlTypes.comment(text, column) + "'";
    }
    return part.group(3) != null ? "current_timestamp(6)" : part.group();
  }
}
