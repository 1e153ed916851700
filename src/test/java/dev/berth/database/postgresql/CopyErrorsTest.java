package dev.berth.database.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.database.SqlError;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.ServerErrorMessage;

/** The wordings are those of PostgreSQL's own translations. */
class CopyErrorsTest {
  private static final List<Column> COLUMNS =
      Stream.of("id", "Spalte", "unit", "unit price", "a: b")
          .map(
              name ->
                  new Column(name, PostgresTypes.of("text", -1, "text"), true, Column.Fill.NULL))
          .toList();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          COPY t1, line 32                                 | 32 |
          COPY t1, line 32: "7, column id"                 | 32 |
          COPY t1, line 32, column unit price              | 32 | unit price
          COPY t1, line 32, column a: b: "x"               | 32 | a: b
          COPY t1, line 32, column id: "x, column unit"    | 32 | id
          COPY t1, Zeile 32, Spalte id: »x«                | 32 | id
          COPY t1, ligne 32, colonne unit : « x »          | 32 | unit
          COPY t1, строка 32, столбец id: значение NULL    | 32 | id
          t1のCOPY、行 32、列 unit: "x"                     | 32 | unit
          t1 복사, 32번째 줄, unit 열: "x"                   | 32 | unit
          COPY t1, 32행, id 열: null 입력                    | 32 | id
          PL/pgSQL function t1() line 3 at RAISE           | 0  |
          'PL/pgSQL-Funktion f() Zeile 3\\nCOPY t1, Zeile 32' | 32 |
          """)
  void placeIsFoundInAnyLanguage(String context, long row, String column) {
    SqlError fault =
        new CopyErrors(new WriteTarget(new TableName("public", "t1"), COLUMNS, false))
            .located(
                new SqlError(Code.INVALID_VALUE, "bad", 0, null),
                new ServerErrorMessage("W" + context.translateEscapes() + "\0"));

    assertThat(fault).isEqualTo(new SqlError(Code.INVALID_VALUE, "bad", row, column));
  }
}
