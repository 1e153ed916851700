package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.NewColumns;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Options;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadValuesTest {
  /** A database with names of its own for types, and no text longer than three characters. */
  private static final NewColumns NARROW =
      new NewColumns() {
        @Override
        public ColumnType typeOf(Kind kind) {
          ColumnType type = ColumnType.of(kind, "internal_" + kind);
          return kind == Kind.TEXT ? type.withPrecision(3) : type;
        }

        @Override
        public int maxNameBytes() {
          return 63;
        }
      };

  private static void loadNarrow(String value, String options, Table table) {
    Body body = new BytesBody(("v\n" + value + "\n").getBytes(UTF_8));
    ReadOptions read = ReadOptions.of(Options.parse(options), null, true);
    try (Reading reading =
        new Readers(Trial.LIMITS, 1 << 27).open(body, read, new Destination(table, NARROW))) {
      reading.copyTo(row -> {}, reject -> {});
    }
  }

  @Test
  void newColumnGoesByTheTypeThatTheOptionNames() {
    assertThatThrownBy(() -> loadNarrow("twelve", "types=v:bigint", null))
        .hasMessageContaining("column v (bigint): 'twelve'");
  }

  @Test
  void secondCurrencyNamesTheWideningThatLoadsIt() {
    Trial trial = Trial.of("a\n$1.00\n€2.00\n").into("a decimal");

    assertThat(trial.refused(Code.INVALID_VALUE).detail()).doesNotContain("widen=true");
    assertThat(trial.following("widen=text").lines()).containsExactly("$1.00", "€2.00");
  }

  @Test
  void wideningIsAdvisedOnlyWhereAWiderTypeHoldsTheValue() {
    ColumnType type = ColumnType.of(Kind.TEXT, "char(1)").withPrecision(1);
    Table table =
        new Table(
            new TableName("public", "t"),
            List.of(new Column("v", type, true, Column.Fill.NULL)),
            List.of());

    assertThatThrownBy(() -> loadNarrow("abc", "", table))
        .hasMessageContainingAll("(char(1))", "widen=true");
    assertThatThrownBy(() -> loadNarrow("abcd", "", table))
        .hasMessageEndingWith(
            "allows. Set max_rejects to load the other rows, or correct the value.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamptz | 2027-03-28 02:30 | timezone=Europe/Berlin   | timezone      | widen
          decimal     | 12.5             | decimal=comma            | decimal=point | decimal=comma
          decimal     | 12,5             | decimal=point            | decimal=comma | decimal=point
          decimal     | 12,5             | decimal=point            | decimal=comma | widen
          date        | 01/31/2027       | date_order=dmy           | other order   | widen
          date        | 2027-02-30       | ''                       | date_format   | date_order
          date        | 2027-01-31       | date_format=v:dd.MM.yyyy | the pattern   | widen
          int         | 1.5              | ''                       | widen=true    | decimal=
          int         | 1.200            | decimal=point            | round=true    | decimal=
          int         | x                | mode=delete&key=v        | max_rejects   | widen
          """)
  void advisesOnlyWhatCanHelp(
      String type, String value, String options, String helps, String cannotHelp) {
    Trial trial = Trial.of("id;v\n1;" + value + "\n").with(options).into("id int, v " + type);

    assertThat(trial.refused(Code.INVALID_VALUE, helps).detail()).doesNotContain(cannotHelp);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal      | 12.5O       | Set max_rejects to load the other rows, or correct the value.
          decimal      | -           | Set null=- if that stands for no value, or set max_rejects
          int not null | -           | Set max_rejects
          date         | unknown     | Set null=unknown if
          date         | soon        | Set max_rejects
          date         | 31 I 2027   | Give date_format=v:pattern, or set max_rejects
          int          | 1.5         | Set round=true to round it, or set widen=true
          int          | 99999999999 | Set widen=true to widen the column, or set max_rejects
          """)
  void leadsWithTheRemedyThatFits(String type, String value, String advice) {
    Trial.of("id,v\n1," + value + "\n")
        .into("id int, v " + type)
        .refused(Code.INVALID_VALUE, ". " + advice);
  }

  @Test
  void offersNoChangeOfColumnsToATokenThatMayNotAlter() {
    Trial outgrown = Trial.of("v\n1.5\n").into("v int").withoutRightToAlter();
    Trial typo = Trial.of("v\n1x\n").into("v int").with("widen").withoutRightToAlter();
    Trial surplus = Trial.of("v,w\n1,2\n").into("v int").withoutRightToAlter();

    assertThat(outgrown.refused(Code.INVALID_VALUE, "round").detail()).doesNotContain("widen");
    assertThat(typo.refused(Code.INVALID_VALUE).detail()).doesNotContain("widen");
    assertThat(surplus.refused(Code.SCHEMA_MISMATCH, "new_columns=ignore").detail())
        .doesNotContain("new_columns=add");
  }

  @ParameterizedTest
  @CsvSource({"mode=delete&key=code", "mode=upsert&key=code&new_columns=ignore"})
  void keyThatTheTableLacksIsNotOfferedNewColumns(String options) {
    Trial trial = Trial.of("id,code\n1,a\n").with(options).into("id int");

    assertThat(trial.refused(Code.SCHEMA_MISMATCH, "key=").detail()).doesNotContain("new_columns");
  }
}
