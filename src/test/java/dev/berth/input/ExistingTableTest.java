package dev.berth.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import dev.berth.wire.Problem;
import dev.berth.wire.Reject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options that guard or change a table that exists. */
class ExistingTableTest {
  @ParameterizedTest
  @CsvSource({"'numeric(5,2)', 1.5, 1.5O", "date, 2027-01-31, 2027-O1-31", "boolean, t, ture"})
  void typoMakesAColumnTextOnlyOnRequest(String type, String good, String typo) {
    Trial trial = Trial.of("id,v\n1," + good + "\n2," + typo + "\n").into("id int, v " + type);

    trial.with("widen=true").refused(Code.INVALID_VALUE, "max_rejects", "widen=text");

    Trial.Result lenient = trial.with("widen&max_rejects=1").load();
    assertThat(lenient.plan().widened()).isEmpty();
    assertThat(lenient.rejects()).extracting(Reject::line).containsExactly(3L);

    Trial.Result text = trial.with("widen=text").load();
    assertThat(text.column(1)).containsExactly(good, typo);
    assertThat(text.notes()).contains("all its values are now text", "'" + typo + "' on line 3");
  }

  @Test
  void wideningGoesOnBesideATypoThatIsSetAside() {
    Trial.Result result =
        Trial.of("v\n1\n2x\n2.5\n").into("v int").with("widen&max_rejects=1").load();

    assertThat(result.columns()).isEqualTo("v decimal");
    assertThat(result.lines()).containsExactly("1", "2.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "upsert", "replace"})
  void missingColumnIsRefusedOnRequestUnlessTheDatabaseFillsIt(String mode) {
    String table = "id int primary key, n int identity, at date default, note text";
    String options = "missing_columns=refuse&mode=" + mode;

    Problem problem = Trial.of("id\n1\n").into(table).with(options).refused(Code.SCHEMA_MISMATCH);

    assertThat(problem.column()).isEqualTo("note");
    assertThat(Trial.of("id,note\n1,a\n").into(table).with(options).load().lines())
        .containsExactly("1|a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "types=n:bigint,zip:text",
        "types=*:text,n:bigint",
        "types=*:bigint&mode=delete&key=n"
      })
  void typeThatAgreesWithItsColumnIsAccepted(String options) {
    Trial trial = Trial.of("n,zip\n1,007\n").into("n int, zip varchar(5)").with(options);

    assertThat(trial.load().column(0)).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"types=zip:text", "types=*:text", "types=zip:text&new_columns=add"})
  void typeThatDisagreesWithItsColumnIsRefused(String options) {
    Trial.of("zip\n007\n")
        .into("zip int")
        .with(options)
        .refused(Code.SCHEMA_MISMATCH, "asks for text", "zip is int");
  }

  @Test
  void typeForEveryColumnMeansTheAddedOnesWhereColumnsAreAdded() {
    Trial trial = Trial.of("id,n\n1,2\n").into("id int").with("types=*:text&new_columns=add");

    assertThat(trial.load().columns()).isEqualTo("id bigint, n text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "upsert", "delete"})
  void fileWhoseRowsAreAllRejectedFailsUnlessAllowed(String mode) {
    String options = "max_rejects=9&mode=" + mode;
    Trial trial = Trial.of("id\n1x\n2x\n").into("id int primary key");

    trial.with(options).refused(Code.MALFORMED_INPUT, "allow_empty", "'1x' is not a number");
    assertThat(trial.with(options + "&allow_empty").load().rejects()).hasSize(2);
    assertThat(Trial.of("id\n").into("id int primary key").with(options).load().rows()).isEmpty();
  }
}
