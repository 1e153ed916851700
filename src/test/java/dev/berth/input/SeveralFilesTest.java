package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralFilesTest {
  private static final String TABLE = "id bigint primary key, name text, n bigint default";

  @Test
  void eachFileHasItsOwnFormatAndOrderOfColumns() {
    Trial.Result result =
        Trial.ofFiles(
                "id,Full Name\n1,a\n",
                "Title\n\nfull_name;x;id\nb;;2\n",
                "id,Full Name\n",
                "{\"full name\":\"c\",\"id\":3}")
            .with("new_columns=ignore")
            .into("id bigint, full_name text")
            .load();

    assertThat(result.lines()).containsExactly("1|a", "2|b", "3|c");
    assertThat(result.notes()).contains("Read 4 files", "2.csv: Skipped");
  }

  @Test
  void typesAndReadingsComeFromAllTheFiles() {
    Trial.Result result =
        Trial.ofFiles("n,day\n" + "1,03/04/2027\n".repeat(1200), "n,day\n2.5,13/04/2027\n").load();

    assertThat(result.columns()).isEqualTo("n decimal, day date");
    assertThat(result.lines()).hasSize(1201).startsWith("1|2027-04-03").endsWith("2.5|2027-04-13");
  }

  @Test
  void laterJsonFileMayBringAKey() {
    Trial.Result result =
        Trial.ofFiles("{\"a\":1}\n".repeat(1200), "{\"b\":2}\n{\"c\":3,\"a\":4}").load();

    assertThat(result.columns()).isEqualTo("a bigint, b bigint, c bigint");
    assertThat(result.lines()).endsWith("1|null|null", "null|2|null", "4|null|3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          id,name/x,b         | INVALID_VALUE   | 2
          id,name/2,b,c/3,d   | MALFORMED_INPUT | 2
          id,name/2,"b        | MALFORMED_INPUT | 2
          id,name,more/2,b,c  | SCHEMA_MISMATCH |
          name/b              | SCHEMA_MISMATCH |
          other,thing/2,b     | SCHEMA_MISMATCH |
          ``                  | MALFORMED_INPUT |
          """)
  void errorNamesItsFile(String second, Code code, Long line) {
    String good = "id,name\n1,a\n";

    Problem problem =
        Trial.ofFiles(good, second.replace('/', '\n'), good).into(TABLE).refused(code);

    assertThat(problem).extracting(Problem::file, Problem::line).containsExactly("2.csv", line);
    assertThat(problem.detail()).startsWith("2.csv: ");
  }

  @Test
  void doubtNamesTheFileInWhichItArose() {
    Trial trial = Trial.ofFiles("day\n2027-01-31\n", "day\n03/04/2027\n", "day\n2027-01-31\n");

    assertThat(trial.into("day date").refused(Code.INVALID_VALUE, "date_order").file())
        .isEqualTo("2.csv");
  }

  @Test
  void fileMayLackAColumnOnlyWhereThatMeansNull() {
    Trial noName = Trial.ofFiles("id,name\n1,a\n", "id\n2\n").into(TABLE);

    assertThat(noName.load().lines()).containsExactly("1|a", "2|null");
    noName.with("mode=upsert").refused(Code.SCHEMA_MISMATCH, "2.csv: ", "lacks the column name");
    noName.with("mode=replace").refused(Code.SCHEMA_MISMATCH, "missing_columns=allow");
    Trial.ofFiles("id\n1\n", "id,n\n2,5\n").into(TABLE).refused(Code.SCHEMA_MISMATCH, "1.csv: ");
  }

  @Test
  void headingsThatOnlyGetTheSameNameStayApart() {
    Trial.Result result = Trial.ofFiles("id,Price ($)\n1,2\n", "id,Price (€)\n3,4\n").load();

    assertThat(result.lines()).containsExactly("1|2|null", "3|null|4");
  }

  @Test
  void countsAreOfAllTheFiles() {
    Trial trial = Trial.ofFiles("id\n1\nx\n", "", "id\ny\n2\n").into(TABLE);

    assertThat(trial.with("allow_empty&max_rejects=2&expect_rows=4").load().rejects())
        .extracting(Reject::file)
        .containsExactly("1.csv", "3.csv");
    trial.with("allow_empty&max_rejects=1").refused(Code.INVALID_VALUE, "3.csv: ");
  }
}
