package dev.berth.input;

import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import dev.berth.table.Origin;
import dev.berth.table.Syntax;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Types like PostgreSQL's, so that reading is tested without a database. */
final class TestDatabase implements NewColumns {
  private static final Pattern SIZED = Pattern.compile("(\\w+)\\((\\d+)(?:,(-?\\d+))?\\)");

  @Override
  public ColumnType typeOf(Kind kind) {
    ColumnType type = ColumnType.of(kind, kind.toString());
    return switch (kind) {
      case TIME, TIMESTAMP, TIMESTAMPTZ -> type.withScale(6);
      default -> type;
    };
  }

  @Override
  public int maxNameBytes() {
    return 63;
  }

  @Override
  public boolean reserves(String name) {
    return name.equals("xmin");
  }

  /**
   * A table from its columns as SQL would list them: {@code id bigint primary key, name text}. A
   * column may end with its comment, such as {@code berth:inferred}.
   */
  Table table(String definition) {
    List<Column> columns = new ArrayList<>();
    List<String> key = new ArrayList<>();
    for (String column : definition.split(", ", -1)) {
      String[] words = column.split(" ", 3);
      if (column.contains("primary key")) {
        key.add(words[0]);
      }
      boolean nullable = !column.contains("primary key") && !column.contains("not null");
      columns.add(
          new Column(words[0], type(words[1]), nullable, fill(column), Origin.fromComment(column)));
    }
    return new Table(new TableName("public", "t"), columns, key);
  }

  private static Column.Fill fill(String column) {
    if (column.contains("identity")) {
      return Column.Fill.IDENTITY;
    }
    if (column.contains("generated")) {
      return Column.Fill.GENERATED;
    }
    return column.contains("default") ? Column.Fill.DEFAULT : Column.Fill.NULL;
  }

  private ColumnType type(String sql) {
    if (sql.endsWith("[]")) {
      ColumnType element = type(sql.substring(0, sql.length() - 2).replace("jsonb", "json"));
      return ColumnType.of(Kind.OTHER, sql).withSyntax(new Syntax.Array(element, ','));
    }
    Matcher sized = SIZED.matcher(sql);
    if (sized.matches()) {
      int size = Integer.parseInt(sized.group(2));
      return switch (sized.group(1)) {
        case "varchar" -> ColumnType.of(Kind.TEXT, sql).withPrecision(size);
        case "bytes" -> ColumnType.of(Kind.TEXT, sql).withMaxBytes(size);
        case "decfloat" -> ColumnType.of(Kind.DECIMAL, sql).withPrecision(size);
        case "numeric" ->
            ColumnType.of(Kind.DECIMAL, sql)
                .withPrecision(size)
                .withScale(Integer.parseInt(sized.group(3)));
        default -> ColumnType.of(type(sized.group(1)).kind(), sql).withScale(size);
      };
    }
    if (sql.equals("int")) {
      return ColumnType.integer(sql, 32);
    }
    return Stream.of(Kind.values())
        .filter(kind -> kind.toString().equals(sql))
        .findFirst()
        .map(this::typeOf)
        .orElse(ColumnType.of(Kind.OTHER, sql));
  }
}
